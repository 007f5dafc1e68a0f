import Core
import CoreQuery
import Foundation

enum AppAction: ParentAction, Equatable {
  // What the user did.
  case bookTapped(Book.ID)
  case linkOpened(URL)
  case signInAsked
  case signOutTapped
  case errorClosed

  // What the storage answered.
  case restored(Restored<EntityTable<Session>>)
  case userRestored(Restored<String?>)
  case failed(ModelError)

  // A screen or a sheet has closed.
  case pathChanged([ScreenID])
  case popped(ScreenID)
  case sheetClosed

  // One case for each child's actions.
  case book(ScreenID, BookAction)
  case timer(ScreenID, TimerAction)
  case rename(RenameAction)
  case signIn(SignInAction)
  case catalog(CatalogAction)

  /// Where each child's state is, which case holds its actions, and which action closes it.
  struct Children: ChildGroup {
    let book: KeyedScope<AppAction, BookAction, ScreenID> = KeyedScope(
      stack: \.stack, screen: Screen.book, sharing: \.library, embed: AppAction.book)
    let timer: KeyedScope<AppAction, TimerAction, ScreenID> = KeyedScope(
      stack: \.stack, screen: Screen.timer, embed: AppAction.timer, dismiss: AppAction.popped)
    let rename: Scope<AppAction, RenameAction> = Scope(
      optionalState: \.sheet, case: Sheet.rename, embed: AppAction.rename, dismiss: .sheetClosed)
    let signIn: Scope<AppAction, SignInAction> = Scope(
      optionalState: \.sheet, case: Sheet.signIn, embed: AppAction.signIn, dismiss: .sheetClosed)
    let catalog: Scope<AppAction, CatalogAction> = Scope(
      state: \.library.catalog, embed: AppAction.catalog)
  }

  func update(_ state: inout AppState) {
    switch self {
    case .bookTapped(let id): state.stack.push(.book(BookScreen(bookID: id)))
    case .linkOpened(let url): state.open(url)
    case .signInAsked: state.sheet = .signIn(SignInForm())
    case .signOutTapped:
      // Unsent renames stay in their storage, until this user signs in again.
      state.user = nil
      state.library.catalog = Catalog()
    case .errorClosed: state.error = nil

    case .restored(let restored): restored.merge(into: &state.library.sessions)
    case .userRestored(let restored): restored.merge(into: &state.user)
    case .failed(let error): state.error = error

    case .pathChanged(let path): state.stack.path = path
    case .popped(let id): state.stack.pop(from: id)
    case .sheetClosed: state.sheet = nil

    // A child changes only its own state. These do the rest of what its action asks for.
    case .book(_, .readTapped(let id)): state.stack.push(.timer(TimerScreen(bookID: id)))
    case .book(_, .renameTapped(let book)): state.sheet = .rename(RenameForm(book: book))
    case .book(_, .deleteConfirmed(let id)): state.library.sessions.remove(id: id)
    case .timer(_, .finished(let session)): state.library.sessions.upsert(session)
    case .rename(.submitted(let rename)): state.library.catalog.renames.begin(rename)
    case .signIn(.succeeded(let user)): state.user = user
    case .book, .timer, .rename, .signIn, .catalog: break
    }
  }
}
