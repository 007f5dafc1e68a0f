// An app with a root state of its own, which takes the directory, with optimistic saves and undo.
import Core
import Foundation
import LiveServices
import MW
import Services
import Store

private nonisolated struct AppState: StateValue {
  var directory: DirectoryState = DirectoryState()
  var undo: UndoState = UndoState()
}

private nonisolated enum AppAction: ParentAction {
  case directory(DirectoryAction)
  case undo(UndoAction)

  struct Children: ChildGroup {
    let directory: Scope<AppAction, DirectoryAction> = Scope(
      state: \.directory, embed: AppAction.directory)
    let undo: Scope<AppAction, UndoAction> = Scope(state: \.undo, embed: AppAction.undo)
  }

  func update(_ state: inout AppState) {}
}

private nonisolated func makeStore(users: any UserService, journal: UndoJournal) -> Store<AppAction>
{
  let refreshAfterUndo = AnyMiddleware<AppAction> { _, action in
    if case .undo(.succeeded) = action { .send(.directory(.listRequested())) } else { .zero }
  }
  return Store(
    initState: AppState(),
    middlewares: [
      AnyMiddleware(lifting: [
        DirectoryMW(net: users, journal: journal), UndoMW(net: users, journal: journal),
      ]),
      refreshAfterUndo,
    ])
}

nonisolated func checkDirectory(in folder: String) async throws {
  let file = { AtomicFile(path: "\(folder)/\($0 as String)") }
  try await file("users.json").update { $0 = Data(#"[{"id": 1, "name": "Ada"}]"#.utf8) }
  let store = makeStore(
    users: UserFileProvider(file: file("users.json")),
    journal: UndoJournal(file: file("undo.json"), turn: file("undo.lock")))
  var directory: DirectoryState { store.state.directory }
  await store.dispatch(.directory(.listRequested())).finish()

  // While the source's file is locked, no write can end.
  let writes: [UserWrite] = [.edit(id: "1", [.name: "Bea"]), .add([.name: "Cy", .age: "old"])]
  try await file("users.json").update { _ in
    store.dispatch(actions: writes.map { .directory(.writeRequested($0)) })
    precondition(directory.shownUsers.map(\.name) == ["Bea", "Cy"])
    precondition(directory.users.map(\.name) == ["Ada"] && directory.pendingWrites == writes)
  }
  await store.settled()
  precondition(directory.shownUsers.map(\.name) == ["Bea"], "Only the bad write is taken back.")

  await store.dispatch(.undo(.requested)).finish()
  precondition(directory.shownUsers.map(\.name) == ["Ada"] && directory.journalError == nil)
}
