import Core
import CoreQuery
import CoreTesting
import Foundation
import Testing

struct OutboxTests {
  let world = TodoWorld()

  /// Runs a store offline, and ends it with no more of its work done.
  func editAndKill(_ actions: TodosAction...) {
    let outbox = EditMiddleware<TodosAction, TodoEdit>(
      edits: \.edits, action: TodosAction.edits, storage: world.storage, user: \.user,
      retryIf: { _ in true }, send: { _ in throw Offline() })
    let store = TestStore(initState: Todos(), middlewares: [outbox], mode: .relaxed)
    for action in actions { store.send(action) }
    #expect(store.state.edits.isSaved)
  }

  @Test func editsMadeOfflineShowAfterARelaunchAndThenArrive() {
    editAndKill(.edit(-1, .add("Mlik")), .edit(-1, .rename("Milk")), .edit(1, .delete))
    let store = world.launch()
    #expect(store.state.titles == ["Milk"] && world.made.isEmpty)
    world.answerAll()
    #expect(world.todos.map(\.title) == ["Milk"] && store.state.rows.map(\.id) == [100])
    #expect(store.state.edits.isEmpty && store.state.edits.failures.isEmpty)
    #expect(world.file == #"{"format":1,"value":{"users":[],"version":1},"version":0}"#)
  }

  @Test func aPassingFailureIsRetriedWithGrowingWaitsUnderOneID() {
    let store = world.launch()
    store.send(.edit(1, .rename("Chai")))
    let saved = world.file
    for wait in [1, 2, 4, 8, 15, 30, 60, 60] {
      world.gate.release(throwing: Offline())
      store.clock.advance(by: .seconds(wait) - .milliseconds(1))
      #expect(world.gate.waiting.isEmpty && store.state.edits.holdup == ModelError(Offline()))
      store.clock.advance(by: .milliseconds(1))
    }
    #expect(store.state.titles == ["Chai"] && store.state.edits.failures.isEmpty)
    world.gate.release()
    #expect(world.shelf.withLock { $0.made.map { saved.contains($0.id.uuidString) } } == [true])
    #expect(store.state.edits.holdup == nil)
  }

  @Test(arguments: [false, true]) func theAppCanAskForARetryAtOnce(isDuringTheTry: Bool) {
    let store = world.launch()
    store.send(.edit(1, .rename("Chai")))
    if isDuringTheTry { store.send(.networkCameBack) }
    #expect(world.gate.waiting.count == 1)
    world.gate.release(throwing: Offline())
    if !isDuringTheTry { store.send(.networkCameBack) }
    world.gate.release()
    #expect(world.made == [.rename("Chai")])
  }

  @Test func aRefusedAddTakesBackWhatNeedsItAndIsKeptUntilDismissed() {
    let store = world.launch()
    store.send(.edit(-1, .add("bad")))
    store.send(.edit(-1, .rename("Milk")))
    store.send(.edit(1, .move(under: -1)))
    store.send(.edit(1, .rename("Chai")))
    store.send(.edit(-2, .add("Jam")))
    world.answerAll()
    #expect(store.state.titles == ["Chai", "Jam"] && world.todos.map(\.title) == ["Chai", "Jam"])
    store.send(.edit(-1, .delete))
    let next = world.launch()
    #expect(
      next.state.edits.failures.map(\.error.code) == [nil, "dependent", "dependent", "dependent"])
    #expect(next.state.edits.failures.map(\.edit?.key) == [-1, -1, 1, -1])
    next.send(.failuresDismissed)
    #expect(world.launch().state.edits.failures.isEmpty)
  }

  @Test func theServersIDReplacesTheTemporaryOneEverywhere() {
    let store = world.launch()
    store.send(.edit(-1, .add("Milk")))
    store.send(.edit(1, .move(under: -1)))
    #expect(world.gate.waiting == ["edit -1"])
    world.gate.release()
    store.send(.edit(-1, .rename("Oat milk")))
    #expect(store.state.edits.currentKey(-1) == 100 && store.state.rows[0].parent == 100)
    world.answerAll()
    #expect(world.todos.map(\.parent) == [100, nil] && world.todos[1].title == "Oat milk")
  }

  @Test func aTemporaryIDThatIsUsedAgainMakesAnotherRow() {
    let store = world.launch()
    for title in ["A", "B"] {
      store.send(.edit(-1, .add("")))
      store.send(.edit(-1, .rename(title)))
    }
    world.answerAll()
    #expect(
      store.state.titles == ["Tea", "A", "B"] && world.todos.map(\.title) == ["Tea", "A", "B"])
  }

  @Test func aNewRowShowsWhereItsEditPlacesIt() {
    var todos = Todos()
    for list in ["all", "newest", "done"] {
      todos.lists.set(Pages(world.todos, next: nil), for: list)
    }
    for id in [-1, -2] { todos.edits.begin(TodoEdit(id, .add(""))) }
    let shown = ["all", "newest", "done"].map { todos.lists[$0, with: todos.edits].value?.rows.ids }
    #expect(shown == [[1, -1, -2], [-2, -1, 1], [1]])
  }

  @Test func aCacheOfSingleRowsShowsAndTakesAddsAndDeletes() {
    var (cache, edits) = (QueryCache<Int, Todo>(), QueryEdits<TodoEdit>())
    edits.begin(TodoEdit(-1, .add("Milk")))
    #expect(cache[-1, with: edits].value?.title == "Milk")
    cache.apply(TodoEdit(7, .add("Jam")))
    cache.apply(TodoEdit(7, .rename("Honey")))
    #expect(cache[7].value?.title == "Honey")
    cache.apply(TodoEdit(7, .delete))
    #expect(cache[7].value == nil)
  }

  @Test func aUsersEditsWaitForThatUser() {
    editAndKill(.edit(1, .rename("Ann's")), .signedIn("bo"), .edit(-1, .add("Bo's")))
    let store = world.launch(as: "bo")
    #expect(store.state.titles == ["Tea", "Bo's"])
    world.answerAll()
    store.send(.signedIn("ann"))
    world.answerAll()
    #expect(world.shelf.withLock { $0.made.map(\.user) } == ["bo", "ann"])
  }

  @Test func onlyAResetDropsEdits() {
    editAndKill(.edit(1, .rename("Kept")), .wiped)
    #expect(world.file.contains("Kept"))
    editAndKill(.signedOutDroppingEdits)
    #expect(world.launch().state.edits.isEmpty && !world.file.contains("Kept"))
  }

  @Test func anEditWithNobodySignedInFails() {
    let store = world.launch(as: nil)
    store.send(.edit(1, .rename("Chai")))
    #expect(store.state.edits.error?.code == "signedOut" && store.state.titles == ["Tea"])
    store.send(.signedIn("ann"))
    #expect(world.gate.waiting.isEmpty)
  }

  @Test func nothingGoesOutUntilTheStorageWorksAndOlderEditsGoFirst() {
    editAndKill(.edit(1, .rename("Old")))
    world.isDiskBroken.withLock { $0 = true }
    let store = world.launch()
    store.send(.edit(1, .rename("New")))
    store.clock.advance(by: .seconds(100))
    #expect(world.gate.waiting.isEmpty && store.state.edits.holdup?.code == "unreadable")
    #expect(!store.state.edits.isSaved && store.state.titles == ["New"])
    world.isDiskBroken.withLock { $0 = false }
    store.clock.advance(by: .seconds(60))
    world.answerAll()
    #expect(world.made == [.rename("Old"), .rename("New")] && store.state.edits.holdup == nil)
  }

  @Test func aDamagedFileIsReportedAndANewerOneStays() {
    world.disk.withLock { $0 = Data("{".utf8) }
    let first = world.launch(as: nil)
    first.send(.signedIn("ann"))
    #expect(first.state.edits.failures.map(\.error.code) == ["damaged"])
    let newer = #"{"format":1,"value":{"version":2},"version":0}"#
    world.disk.withLock { $0 = Data(newer.utf8) }
    let store = world.launch()
    store.send(.edit(1, .delete))
    #expect(store.state.edits.holdup?.code == "newer" && world.file == newer)
  }

  @Test func anEditThatNeverGetsThroughHoldsUpOnlyItsKeyAndCanBeGivenUp() {
    let store = world.launch()
    store.send(.edit(1, .rename("Chai")))
    store.send(.edit(-1, .add("Milk")))
    world.gate.release("edit 1", throwing: Offline())
    world.gate.release("edit -1")
    store.send(.gaveUp(1))
    store.clock.advance(by: .seconds(100))
    #expect(store.state.titles == ["Tea", "Milk"] && world.gate.waiting.isEmpty)
    #expect(store.state.edits.failures.map(\.error.code) == ["unknown"])
  }

  @Test func aLongQueueGoesOutEightAtATimeAndIsNotSavedAfterEachAnswer() {
    world.shelf.withLock { $0.todos = EntityTable((1...200).map { Todo(id: $0, title: "") }) }
    var todos = Todos()
    for id in 1...200 { todos.edits.begin(TodoEdit(id, .delete)) }
    let store = TestStore(initState: todos, middlewares: [world.outbox], mode: .relaxed)
    #expect(world.gate.waiting.count == 8)
    world.answerAll()
    #expect(world.todos.isEmpty && store.state.edits.isEmpty)
    #expect(world.saveCount.withLock { $0 } < 40)
  }

  @Test(arguments: [(String?.none, 1, 0), ("bo", 0, 1)])
  func anEditInTheActionThatChangesTheUserIsNeverTheNextUsers(next: String?, made: Int, failed: Int)
  {
    let store = world.launch()
    store.send(
      .change {
        $0.edits.begin(TodoEdit(1, .delete))
        $0.user = next
      })
    #expect(world.gate.waiting.isEmpty && store.state.edits.isEmpty)
    store.send(.signedIn("ann"))
    world.answerAll()
    #expect(world.made.count == made && store.state.edits.failures.count == failed)
  }

  @Test(arguments: [#"{"change":{"gone":{}},"key":1}"#, #"{"change":{"delete":{}}}"#])
  func anEditThatCannotBeReadIsReportedAndTheOthersGoOn(edit: String) {
    editAndKill(.edit(1, .delete), .edit(-1, .add("Milk")))
    let file = world.file.replacing(#"{"change":{"delete":{}},"key":1}"#, with: edit)
    world.disk.withLock { $0 = Data(file.utf8) }
    let store = world.launch()
    world.answerAll()
    #expect(
      world.made == [.add("Milk")] && store.state.edits.failures.map(\.error.code) == ["unknown"])
    #expect(world.copies.withLock { $0 } == [Data(file.utf8)])
  }

  @Test func anEditWithASecretIsNotSentWithoutIt() {
    struct SetPassword: QueryEdit, Codable {
      let key: Int, password: Secret
      func reduce(_ value: inout Int) {}
    }
    let (storage, sent) = (world.storage, Locked<[String]>([]))
    func launch() -> TestStore<Mutation<QueryEdits<SetPassword>>> {
      let outbox = EditMiddleware<Mutation<QueryEdits<SetPassword>>, SetPassword>(
        edits: \.self, action: { action in Mutation { _ = $0.receive(action) } }, storage: storage,
        user: { _ in "ann" }, retryIf: { _ in true },
        send: { delivery in
          sent.withLock { $0.append(delivery.edit.password.reveal()) }
          throw Offline()
        })
      return TestStore(initState: QueryEdits(), middlewares: [outbox], mode: .relaxed)
    }
    launch().send(Mutation { $0.begin(SetPassword(key: 1, password: Secret("hunter2"))) })
    #expect(launch().state.failures.map(\.error.code) == ["unknown"])
    #expect(sent.withLock { $0 } == ["hunter2"] && !world.file.contains("hunter2"))
  }

  @Test func goingBackToEarlierStatesLosesNoEditAndKeepsTheirOrder() {
    let store = world.launch()
    let changes = (1...70).map { TodoEdit.Change.rename("Title \($0)") }
    for change in changes {
      let earlier = store.state
      store.send(.edit(1, change))
      store.send(.change { $0 = earlier })
    }
    #expect(store.state.titles == ["Title 70"] && world.file.contains("Title 70"))
    world.answerAll()
    #expect(world.made == changes && store.state.edits.isEmpty)
  }

  enum Parent: ParentAction {
    case sheet(TodosAction)
    case opened

    struct Children: ChildGroup {
      let sheet = Scope<Parent, TodosAction>(optionalState: \.self, embed: Parent.sheet)
    }

    func update(_ todos: inout Todos?) {
      if case .sheet(.edited) = self { todos = nil }
      if case .opened = self { todos = Todos() }
    }
  }

  @Test func anEditThatClosesItsChildWaitsInTheStorageAndIsReported() async {
    let (problems, world) = (Locked<[String]>([]), world)
    let outbox = EditMiddleware<TodosAction, TodoEdit>(
      edits: \.edits, action: TodosAction.edits, storage: world.storage, user: \.user,
      retryIf: { _ in true }, send: { world.answer($0) ?? $0.edit })
    let store = Store<Parent>(
      initState: nil, middlewares: [AnyMiddleware(lifting: [outbox])],
      onProblem: { problem in problems.withLock { $0.append(problem.description) } })
    for action in [Parent.opened, .sheet(.edit(1, .delete)), .opened] {
      store.dispatch(action)
      await store.settled()
    }
    #expect(world.made == [.delete])
    #expect(problems.withLock { $0.map { $0.contains("waits in the storage") } } == [true])
  }

  @Test func manyEditsThatNeverGetThroughLetTheOthersPass() {
    let store = world.launch()
    for key in 11...18 { store.send(.edit(key, .delete)) }
    store.send(.edit(1, .delete))
    for _ in 11...18 { world.gate.release(throwing: Offline()) }
    #expect(store.state.edits.heldUp.map(\.key) == Array(11...18))
    store.clock.advance(by: .seconds(1))
    #expect(world.gate.waiting.count == 8 && world.gate.waiting.contains("edit 1"))
  }

  @Test func anEditPastTheLimitIsRefused() {
    var edits = QueryEdits<TodoEdit>()
    for id in 0...QueryEdits<TodoEdit>.limit { edits.begin(TodoEdit(id, .delete)) }
    #expect(edits.count == 10_000 && edits.failures.map(\.edit?.key) == [10_000])
    #expect(edits.error?.code == "full")
  }

  @Test func aVersion1OutboxOpensWhole() throws {
    let fixture = URL(filePath: #filePath).appending(path: "../../../Fixtures/outbox-v1.json")
    let data = try Data(contentsOf: fixture.standardized)
    world.disk.withLock { $0 = data }
    let store = world.launch()
    #expect(store.state.titles == ["Tea", "Oat milk"])
    #expect(store.state.edits.failures.map(\.edit) == [TodoEdit(1, .rename("bad"))])
    store.send(.signedIn("bo"))
    #expect(store.state.edits.pending == [TodoEdit(1, .delete)])
    world.answerAll()
    #expect(world.shelf.withLock { $0.made[0].id.uuidString }.hasPrefix("0A"))
  }
}
