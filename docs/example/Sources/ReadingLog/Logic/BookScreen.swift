import Core
import CoreQuery

/// A book and its sessions. It reads both from the library, and holds no copy of either.
struct BookScreen: StateValue {
  let bookID: Book.ID
  var sessionToDelete: Session?
}

enum BookAction: Action, Equatable {
  case deleteTapped(Session.ID)
  case alertClosed
  /// Tells the parent to open the timer.
  case readTapped(Book.ID)
  /// Tells the parent to open the rename sheet.
  case renameTapped(Book)
  /// Tells the parent to delete the session.
  case deleteConfirmed(Session.ID)

  func reduce(_ state: inout WithShared<BookScreen, Library>) {
    switch self {
    case .deleteTapped(let id): state.sessionToDelete = state.shared.sessions[id: id]
    case .alertClosed, .deleteConfirmed: state.sessionToDelete = nil
    case .readTapped, .renameTapped: break
    }
  }
}

/// What the screen shows. `own` is its own state, and `shared` is the app's library.
extension WithShared<BookScreen, Library> {
  var book: QueryResult<Book> { shared.catalog.book(id: own.bookID) }
  var sessions: [Session] { shared.sessions.filter { $0.bookID == own.bookID } }
}
