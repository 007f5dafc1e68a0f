import Core
import CoreTesting
import Testing

struct Guarantee02OrderTests {
  struct Noting: Middleware {
    let name: String
    let calls: Record<String>

    func run(state: Counter, action: CounterAction) -> Effects {
      calls.append("\(name) before \(state.count)")
      return Box { calls.append("effect \($0.state?.count ?? -1)") }
    }

    func didReduce(state: Counter, action: CounterAction) -> Effects {
      calls.append("\(name) after \(state.count)")
      return .zero
    }
  }

  @Test func guarantee2MiddlewaresRunInOrderAndEffectsStartAfterTheReducer() async {
    let calls = Record<String>()
    let middlewares = ["a", "b"].map { Noting(name: $0, calls: calls).asAnyMiddleware }
    let store = Store(initState: Counter(), middlewares: middlewares)
    await store.dispatch(action: .add(1)).finish()
    #expect(
      calls.all == ["a before 0", "b before 0", "a after 1", "b after 1", "effect 1", "effect 1"])
  }

  @Test func guarantee2OwnersAndPlacesAreFixedAtTheCommit() async {
    let queued = await explore(
      initState: Counter(),
      middlewares: { [onStart { [gate = Gate()] in request($0, gate).queued(id: 0) }] },
      script: (1...3).map(CounterAction.start), outcome: { $0.log == ["1", "2", "3"] })
    #expect(queued.isExhaustive && queued.failure == nil, "\(queued)")

    let latest = await explore(
      initState: Counter(),
      middlewares: { [onStart { [gate = Gate()] in request($0, gate).cancellable(id: 0) }] },
      script: (1...3).map(CounterAction.start), outcome: { $0.log.last == "3" })
    #expect(latest.isExhaustive && latest.failure == nil, "\(latest)")
  }

  enum Context { static let name = TaskLocal(wrappedValue: "none") }

  @Test func effectsInheritTaskLocalsEvenWhenTheyWaitForATurn() async {
    let store = makeStore { _ in Box { $0(.note(Context.name.get())) }.queued(id: 0) }
    for name in ["a", "b", "c"] {
      Context.name.withValue(name) { _ = store.dispatch(action: .start(0)) }
    }
    await store.settled()
    #expect(store.state.log == ["a", "b", "c"])
  }

  @Test func effectsDoNotTakeTheDispatchersPriority() async {
    let own = max(Task.currentPriority, .medium)
    let store = makeStore { _ in Box { $0(.set(Int(Task.currentPriority.rawValue))) } }
    Task(priority: .background) { store.dispatch(action: .start(0)) }
    let priority = await store.values(\.count).first { $0 != 0 }
    #expect(priority == Int(own.rawValue))
  }
}
