import Core
import CoreTesting
import Foundation
import MW
import Records
import Services
import Store
import TestSupport
import Testing

/// Random users against the middlewares that read and write the directory, with every call failing
/// in every way.
struct DirectoryExplorations {
  struct Fakes {
    let server = FlakyUsers()
    let journal = LockedFile()
    let history = HistoryMW(limit: 10)
  }

  static let limit = sized(300)
  static let writes: [DirectoryAction] = [
    .writeRequested(.edit(id: "1", [.name: "B"])), .writeRequested(.edit(id: "1", [.name: "C"])),
    .writeRequested(.delete(id: "2")),
  ]

  static func shows(_ users: some Sequence<UserModel>, as server: FlakyUsers) -> Bool {
    let names = server.names
    return server.isInDoubt.value || users.allSatisfy { names[$0.id] == $0.name }
  }

  @Test func theCurrentUserNeverStaysLoadingNorOutlivesASignOut() async {
    await explore(
      initState: MainState(),
      middlewares: {
        [
          SessionGuard([UserMW(net: FlakyUsers()).asAnyMiddleware]).asAnyMiddleware,
          FakeSession().middleware,
        ]
      },
      actions: { _ in [.user(.getUserData), .session(.signOutRequested)] },
      outcome: { $0.user != .loading && !$0.session.isSigningOut }, limit: Self.limit
    ).expectNoFailure()
  }

  func exploreDirectory(
    reads: [DirectoryAction], outcome: @escaping (DirectoryState, FlakyUsers) -> Bool
  ) async -> Exploration<DirectoryAction> {
    await explore(
      initState: MainState().directory, fakes: { FlakyUsers() },
      middlewares: { [DirectoryMW(net: $0).asAnyMiddleware] },
      actions: { _ in Self.writes + reads }, outcome: outcome, limit: 3 * Self.limit, maxActions: 8)
  }

  @Test func nothingInTheDirectoryStaysLoading() async {
    await exploreDirectory(reads: [.listRequested(), .userRequested(id: "1")]) { state, _ in
      state.listing != .loading && state.lookup != .loading && state.write != .loading
    }.expectNoFailure()
  }

  @Test(arguments: [DirectoryAction.listRequested(), .userRequested(id: "1")])
  func theDirectoryEndsOnWhatTheServerHolds(read: DirectoryAction) async {
    await exploreDirectory(reads: [read]) {
      Self.shows($0.users, as: $1) && Self.shows($0.shownUsers, as: $1)
    }.expectNoFailure()
  }

  @Test func theBrowserEndsOnWhatTheServerHoldsAndItsHistoryReplays() async {
    let searches = ["b", ""].map { MainAction.browser(.searchEdited(TextInput($0))) }
    let details = [BrowserAction.selected(id: "1", row: 0), .opened(.detail), .closed].map(
      MainAction.browser)
    await explore(
      initState: MainState(), fakes: Fakes.init,
      middlewares: { fakes in
        [
          Scope.directory.lift(DirectoryMW(net: fakes.server)),
          BrowserMW { .distantPast }.asAnyMiddleware, MainAction.children.browser.lift(SearchMW()),
          DetailMW(net: fakes.server, layout: .standard).asAnyMiddleware,
          fakes.history.asAnyMiddleware,
        ]
      },
      actions: { state in
        // Only a row that is shown can be edited.
        let writes = state.directory.shownUsers.isEmpty ? [] : Self.writes
        return (writes + [.listRequested()]).map(MainAction.directory) + searches + details
      },
      outcome: { state, fakes in
        let (browser, timeline) = (state.browser, fakes.history.timeline)
        let rows = state.directory.shownUsers
        let matches = rows.filter { $0.name == "B" }.map(\.id)
        return state.directory.pendingWrites.isEmpty && Self.shows(rows, as: fakes.server)
          && (browser.found?.ids ?? []) == (browser.search.text.isEmpty ? [] : matches)
          && timeline.actions.reduce(into: timeline.state) { $1.reduce(&$0) } == state
      }, limit: Self.limit, maxActions: 10
    ).expectNoFailure()
  }

  @Test func undoingEveryWriteGivesBackTheFirstRecords() async {
    await explore(
      initState: MainState(),
      fakes: Fakes.init,
      middlewares: { fakes -> [AnyMiddleware<MainAction>] in
        let journal = UndoJournal(file: fakes.journal, turn: LockedFile())
        return [
          Scope.directory.lift(DirectoryMW(net: fakes.server, journal: journal)),
          Scope.undo.lift(UndoMW(net: fakes.server, journal: journal)),
        ]
      },
      actions: { _ in
        Self.writes.map(MainAction.directory)
          + [MainAction.undo(.requested)]
      },
      outcome: { state, fakes in
        let journal = String(decoding: fakes.journal.read() ?? Data(), as: UTF8.self)
        return state.undo.result != .loading
          && (journal.contains("before") || fakes.server.names == ["1": "A", "2": "Z"])
      }, limit: Self.limit, maxActions: 6
    ).expectNoFailure()
  }
}
