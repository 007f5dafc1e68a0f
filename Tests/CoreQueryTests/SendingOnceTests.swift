import Core
import CoreQuery
import CoreTesting
import Foundation
import Testing

/// Edits with no storage of their own.
struct SendingOnceTests {
  let server = Server()

  struct Unsavable: QueryEdit {
    let key = 1
    func reduce(_ post: inout Post) {}
  }

  func reloaded<Value: Codable>(_ value: Value) throws -> Value {
    try JSONDecoder().decode(Value.self, from: JSONEncoder().encode(value))
  }

  @Test func whatWasUnansweredIsReportedAfterARelaunchAndNotSentAgain() throws {
    let store = server.store()
    for id in [1, 2] { store.send(.edited(.star(id, true))) }
    server.gate.release(throwing: Offline())
    let next = Server()
    let edits = next.store(try reloaded(store.state)).state.edits
    #expect(edits.failures.map(\.edit) == [.star(1, true), .star(2, true)])
    #expect(edits.error?.code == "unknown" && edits.isEmpty && next.callCount == 0)
  }

  @Test func aFailureOfAnEarlierRunIsKeptButIsNotTheLastError() throws {
    let store = server.store()
    store.send(.edited(.star(1, true)))
    server.gate.release(throwing: Offline())
    let edits = try reloaded(store.state.edits)
    #expect(edits.failures.count == 1 && edits.error == nil)
  }

  @Test func soIsAnEditThatCannotBeSavedOrNoLongerRead() throws {
    var edits = QueryEdits<Unsavable>()
    edits.begin(Unsavable())
    #expect(try reloaded(edits).failures.map(\.error.code) == ["unknown"])
    let old = #"{"version":1,"users":[{"failures":[],"pending":[{"edit":{"gone":{}}}]}]}"#
    let read = try JSONDecoder().decode(QueryEdits<PostEdit>.self, from: Data(old.utf8))
    #expect(read.failures.map(\.edit) == [nil])
  }

  @Test func theFirstSavedFormOpensAsNoEdits() throws {
    #expect(try JSONDecoder().decode(QueryEdits<PostEdit>.self, from: Data("{}".utf8)) == .init())
  }

  @Test func aMergeKeepsTheEditsAndRepliesThatCameDuringTheLoad() throws {
    var (saved, feed) = (Feed(), Feed())
    saved.edits.begin(.star(1, true))
    for id in [1, 2] { saved.posts.set(Post(id: id), for: id) }
    feed.edits.begin(.star(2, true))
    feed.posts.set(Post(id: 1, title: "new"), for: 1)
    Restored(try reloaded(saved), initial: Feed()).merge(into: &feed)
    #expect(feed.edits.pending == [.star(2, true)] && feed.edits.failures.count == 1)
    #expect([1, 2].map { feed.posts[$0].value?.title } == ["new", "old"])
  }

  @Test func anAddGetsTheServersIDAndItsRenameWaitsForIt() {
    enum Online: Action {
      case edited(TodoEdit)
      case answered(EditReply<TodoEdit>)

      func reduce(_ state: inout Todos) {
        switch self {
        case .edited(let edit): state.edits.begin(edit)
        case .answered(let reply): _ = state.edits.receive(reply)
        }
      }
    }
    let gate = Gate()
    let sending = EditMiddleware<Online, TodoEdit>(edits: \.edits, action: Online.answered) {
      try await gate.wait("edit \($0.key)")
      return TodoEdit(7, $0.change)
    }
    let store = TestStore(initState: Todos(), middlewares: [sending], mode: .relaxed)
    for change in [.add("Mlik"), TodoEdit.Change.rename("Milk")] {
      store.send(.edited(TodoEdit(-1, change)))
    }
    #expect(gate.waiting == ["edit -1"])
    gate.release()
    #expect(gate.waiting == ["edit 7"])
  }

  enum Parent: ParentAction {
    case sheet(FeedAction)
    case closed

    struct Children: ChildGroup {
      let sheet = Scope<Parent, FeedAction>(optionalState: \.self, embed: Parent.sheet)
    }

    func update(_ feed: inout Feed?) {
      switch self {
      case .closed, .sheet(.edited(.rename)): feed = nil
      case .sheet: break
      }
    }
  }

  /// Returns the problems. A rename closes the sheet.
  func run(_ actions: [Parent], failing: Bool = false) async -> [String] {
    let (problems, server) = (Locked<[String]>([]), server)
    let sending = EditMiddleware<FeedAction, PostEdit>(edits: \.edits, action: FeedAction.answered)
    {
      edit in
      try Task.checkCancellation()
      if failing { throw Offline() }
      server.posts.withLock { edit.reduce(ifPresent: &$0[id: edit.key]) }
    }
    let store = Store<Parent>(
      initState: Feed(), middlewares: [AnyMiddleware(lifting: [sending])],
      onProblem: { problem in problems.withLock { $0.append(problem.description) } })
    store.dispatch(actions: actions)
    await store.settled()
    return problems.withLock { $0 }
  }

  @Test func closingAScreenCancelsNoWriteNotEvenOneThatTheClosingActionBegins() async {
    let problems = await run([.sheet(.edited(.star(1, true))), .sheet(.edited(.rename(2, "B")))])
    let posts = server.posts.withLock { $0 }
    #expect(posts[0].isStarred && posts[1].title == "B" && problems == [])
  }

  @Test func whatAClosedScreenCannotSendOrShowGoesToOnProblem() async {
    let star = Parent.sheet(.edited(.star(1, true)))
    let problems = await run([star, star, .closed], failing: true)
    #expect(
      problems.count == 2 && problems.contains { $0.contains("closed with 1 unsent PostEdit") })
    #expect(problems.contains { $0.contains("Offline()") })
  }

  /// Moves a post, so it waits for the edits of two keys.
  struct Move: QueryEdit {
    let key: Int
    var otherKeys: [Int] = []
    func reduce(_ post: inout Post) {}
  }

  enum Moving: Action {
    case moved(Move)
    case answered(EditReply<Move>)

    func reduce(_ edits: inout QueryEdits<Move>) {
      switch self {
      case .moved(let move): edits.begin(move)
      case .answered(let reply): _ = edits.receive(reply)
      }
    }
  }

  /// The last edit waits behind the third, which waits for the first two.
  @Test(arguments: [[1, 2], [2, 1]])
  func finishWaitsForAnEditThatHasToWaitItsTurn(order: [Int]) async {
    let turns = (0...2).map { _ in AsyncStream<Void>.makeStream() }
    let sending = EditMiddleware<Moving, Move>(edits: \.self, action: Moving.answered) { move in
      for await _ in turns[move.key].stream {}
    }
    let store = Store<Moving>(initState: QueryEdits(), middlewares: [sending])
    turns[0].continuation.finish()
    for key in [1, 2] { store.dispatch(.moved(Move(key: key))) }
    store.dispatch(.moved(Move(key: 0, otherKeys: [1, 2])))
    let last = store.dispatch(.moved(Move(key: 0)))
    async let left = {
      await last.finish()
      return store.state.count
    }()
    for key in order {
      turns[key].continuation.finish()
      for await count in store.values(\.count) where count < 4 { break }
    }
    #expect(await left == 0)
  }

  @Test func editsThatYouSendYourselfEndInOrder() {
    var edits = QueryEdits<TodoEdit>()
    let (add, rename) = (TodoEdit(-1, .add("M")), TodoEdit(-1, .rename("Milk")))
    for edit in [add, rename] { edits.begin(edit) }
    edits.accept(rename)
    edits.refuse(rename, with: ModelError(message: "Early."))
    #expect(edits.pending == [add, rename])
    edits.accept(add, as: TodoEdit(7, add.change))
    let renamed = TodoEdit(7, rename.change)
    #expect(edits.pending == [renamed] && edits.currentKey(-1) == 7)
    edits.refuse(renamed, with: ModelError(message: "No."))
    #expect(edits.isEmpty && edits.failures.map(\.edit) == [renamed])
  }

  @Test func anAppMayChooseItsOwnLimit() {
    var edits = QueryEdits<PostEdit>()
    for id in 1...3 { edits.begin(.star(id, true), limit: 2) }
    #expect(edits.count == 2 && edits.error?.code == "full")
  }
}
