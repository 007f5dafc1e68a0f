import Core
import CoreQuery
import CoreTesting
import Testing

@testable import ReadingLog

/// The explorer plays the user, and tries requests in many orders, as successes and as failures.
@Suite struct ExplorationTests {
  @Test func aUserWhoNeverSignsInChangesNothingOnTheServer() async {
    await explore(
      initState: AppState(),
      fakes: { World() },
      middlewares: { world in world.middlewares },
      actions: { state in choices(in: state).filter { $0 != .signIn(.submitTapped) } },
      invariant: { _, world in world.shelf.withLock { $0 == [emma, ulysses] } },
      limit: 200
    ).expectNoFailure()
  }

  @Test func aSignInEndsWithAUserOrAnError() async {
    await explore(
      initState: AppState(sheet: .signIn(SignInForm())), middlewares: { World().middlewares },
      actions: choices,
      outcome: { $0.sheet[case: EnumCase(Sheet.signIn)]?.isWaiting != true }, limit: 200
    ).expectNoFailure()
  }

  @Test func titlesEndAsTheServerHasThem() async {
    let stack = ScreenStack([Screen.book(BookScreen(bookID: 1))])
    await explore(
      initState: AppState(user: "Ann", stack: stack, sheet: .rename(RenameForm(book: emma))),
      fakes: { World() }, middlewares: \.middlewares,
      actions: { choices(in: $0).filter { $0 != .signOutTapped } },
      outcome: { state, world in
        let book = world.shelf.withLock { $0[0] }
        let list = state.library.catalog.list
        let detail = state.library.catalog.book(id: book.id)
        let listIsRight = list.error != nil || list.value?.rows.first == book
        let detailIsRight = state.stack.isEmpty || detail.error != nil || detail.value == book
        return listIsRight && detailIsRight
      }, limit: 300
    ).expectNoFailure()
  }

  @Test func aSavedRenameArrivesOnceWheneverTheAppIsKilled() async {
    var wasSaved = false
    await explore(
      initState: AppState(user: "Ann", sheet: .rename(RenameForm(book: emma))),
      fakes: {
        wasSaved = false
        return World()
      }, middlewares: \.middlewares, script: [AppAction.rename(.saveTapped)], options: .relaunch,
      invariant: { state, world in
        let renames = state.library.catalog.renames
        wasSaved = wasSaved || !renames.isEmpty && renames.isSaved
        return world.renameCount <= 1
      },
      outcome: { _, world in !wasSaved || world.renameCount == 1 }, limit: 200
    ).expectNoFailure()
  }

  @Test func theSessionsAreSavedOrTheUserIsTold() async {
    await explore(
      initState: AppState(stack: ScreenStack([.timer(TimerScreen(bookID: 1))])),
      fakes: { World(diskGate: Gate(failure: offline)) }, middlewares: \.middlewares,
      actions: choices,
      outcome: { state, world in
        state.error != nil || world.savedSessions == Array(state.library.sessions)
      }, limit: 300
    ).expectNoFailure()
  }
}

/// What a user could do on the screen that shows.
private func choices(in state: AppState) -> [AppAction] {
  let always = [link("readinglog://read/1")]
  switch (state.sheet, state.stack.last?.screen, state.stack.last?.id) {
  case (.rename, _, _):
    let edits = ["A", "B"].map { RenameAction.set(FieldEdit(\.book.title, $0)) }
    return always + [.sheetClosed] + (edits + [.saveTapped]).map(AppAction.rename)
  case (.signIn, _, _):
    return always + [.sheetClosed, .signIn(.set(FieldEdit(\.name, "Ann"))), .signIn(.submitTapped)]
  case (nil, .timer, let id?):
    return always + [.popped(id), .timer(id, .stopTapped)]
  case (nil, .book(let own), let id?):
    let screen = WithShared(own, shared: state.library)
    var taps = [BookAction.readTapped(own.bookID)] + screen.sessions.map { .deleteTapped($0.id) }
    if let book = screen.book.value { taps.append(.renameTapped(book)) }
    if let session = own.sessionToDelete { taps = [.deleteConfirmed(session.id), .alertClosed] }
    return always + [.popped(id)] + taps.map { .book(id, $0) }
  default:
    let account: AppAction = state.user == nil ? .signInAsked : .signOutTapped
    return always + [account, .bookTapped(1), .catalog(.moreTapped), .catalog(.refreshed)]
  }
}
