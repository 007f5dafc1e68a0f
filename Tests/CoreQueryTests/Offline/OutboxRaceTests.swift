import Core
import CoreQuery
import CoreTesting
import TestSupport
import Testing

/// The app is killed at any moment, and each request may fail or lose its reply.
struct OutboxRaceTests {
  /// Checks what must hold of any script whose changes all differ.
  func expectNoRace(
    _ script: [TodosAction], limit: Int = sized(300),
    outcome: @escaping (Todos, TodoWorld) -> Bool = { _, _ in true },
    sourceLocation: SourceLocation = #_sourceLocation
  ) async {
    let changes = script.compactMap { if case .edited(let edit) = $0 { edit.change } else { nil } }
    var reportedAsSaved: [TodoEdit.Change] = []
    let report = await explore(
      initState: Todos(),
      fakes: {
        reportedAsSaved = []
        return TodoWorld()
      }, middlewares: { [$0.lists.asAnyMiddleware, $0.outbox.asAnyMiddleware] }, script: script,
      options: .relaunch,
      invariant: { state, world in
        if state.edits.isSaved { reportedAsSaved += state.edits.pending.map(\.change) }
        let drafts = state.rows.map { $0.draftID ?? $0.id }
        let made = world.shelf.withLock { $0.made }
        let order = made.map { changes.firstIndex(of: $0.edit.change) ?? -1 }
        let isInOrder = Dictionary(grouping: zip(made, order), by: \.0.edit.key).values
          .allSatisfy { zip($0, $0.dropFirst()).allSatisfy { $0.1 < $1.1 } }
        return isInOrder && Set(drafts).count == drafts.count
          && !world.shelf.withLock { $0.wasEverUnsaved }
      },
      outcome: { state, world in
        let ended = world.made + state.edits.failures.compactMap(\.edit?.change)
        return state.edits.isEmpty && reportedAsSaved.allSatisfy(ended.contains)
          && outcome(state, world)
      }, limit: limit)
    #expect(report.failure == nil, "\(report)", sourceLocation: sourceLocation)
  }

  @Test func oneEditArrivesOnce() async {
    await expectNoRace([.edit(1, .rename("A"))]) { _, world in world.made.count <= 1 }
  }

  @Test func theEditsOfAKeyArriveInOrderAroundARefusal() async {
    await expectNoRace([.edit(1, .rename("A")), .edit(1, .rename("bad")), .edit(1, .rename("B"))]) {
      state, world in state.titles == world.todos.map(\.title)
    }
  }

  @Test func aNewRowIsAddedOnceAndNeverShowsTwice() async {
    await expectNoRace([.edit(-1, .add("A")), .refreshed, .edit(-1, .rename("B")), .refreshed]) {
      state, world in
      world.todos.count <= 2 && state.titles == world.todos.map(\.title)
        && state.rows.map(\.id) == world.todos.map(\.id)
    }
  }

  @Test func whatNeedsARefusedAddIsNotSent() async {
    await expectNoRace([.edit(-1, .add("bad")), .edit(-1, .rename("B")), .edit(-2, .add("C"))]) {
      _, world in !world.made.contains(.rename("B"))
    }
  }

  @Test func replacingTheStateLosesNoEdit() async {
    await expectNoRace([.edit(1, .rename("A")), .wiped, .edit(1, .rename("B"))])
  }

  /// A relaunch signs Ann in again, so the user of each edit is the one in the state at its tap.
  @Test(arguments: [TodosAction.signedIn(nil), .signedOutDroppingEdits])
  func noEditGoesOutAsAnotherUsers(signOut: TodosAction) async {
    var authors: [Int: String?] = [:]
    let script = [.edit(1, .rename("A")), signOut, .signedIn("bo"), .edit(-1, .add("B"))]
    await explore(
      initState: Todos(),
      fakes: {
        authors = [:]
        return TodoWorld()
      }, middlewares: { [$0.outbox.asAnyMiddleware] }, script: script, options: .relaunch,
      invariant: { state, world in
        for edit in state.edits.pending where authors[edit.key] == nil {
          authors[edit.key] = state.user
        }
        return world.shelf.withLock { $0.arrived.allSatisfy { authors[$0.edit.key] == $0.user } }
      }, limit: sized(300)
    ).expectNoFailure()
  }

  @Test func aServerThatSpotsNoRepeatIsFoundOut() async {
    let report = await explore(
      initState: Todos(), fakes: { TodoWorld() },
      middlewares: { world in
        let outbox = EditMiddleware<TodosAction, TodoEdit>(
          edits: \.edits, action: TodosAction.edits, storage: world.storage, user: \.user,
          retryIf: { _ in true },
          send: { delivery in
            world.shelf.withLock { $0.made.append(delivery) }
            try await Gate().wait()
            return delivery.edit
          })
        return [outbox.asAnyMiddleware]
      }, script: [TodosAction.edit(1, .delete)], options: .relaunch,
      invariant: { _, world in world.made.count <= 1 }, limit: 100)
    #expect(report.failure?.description.contains("relaunch") == true)
  }
}
