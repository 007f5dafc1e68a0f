import Core
import CoreTesting
import Testing

struct BoxTests {
  @Test func aStreamDispatchesEachElementAndThenItsError() {
    let (numbers, feed) = AsyncThrowingStream<Int, any Error>.makeStream()
    let middleware = onStart { _ in
      .stream(numbers, action: CounterAction.add) { dispatcher, _ in dispatcher(.note("failed")) }
    }
    let store = TestStore(initState: Counter(), middlewares: [middleware])
    store.send(.start(0))
    feed.yield(2)
    feed.finish(throwing: Refused())
    store.receive(.add(2)) { $0.count = 2 }
    store.receive(.note("failed")) { $0.log = ["failed"] }
  }

  @Test func mapKeepsPoliciesAndTheStateOfTheSameType() {
    let gate = Gate()
    let store = makeTestStore { number in
      let change = Box<Mutation<Counter>>.throwTask { dispatcher in
        try await gate.wait()
        let count = dispatcher.state?.count ?? -1
        dispatcher(Mutation(name: "\(number) saw \(count)") { _ in })
      }
      return change.cancellable(id: "id").map { .note($0.description) }
    }
    for action in [CounterAction.set(5), .start(1), .start(2)] { store.send(action) }
    for _ in 1...2 { gate.release() }
    #expect(store.state.log == ["2 saw 5"])
  }

  @Test func aDispatcherOutlivesItsStoreHarmlessly() async {
    let (dispatchers, feed) = AsyncStream<Dispatcher<CounterAction>>.makeStream()
    var store: CounterStore? = makeStore { _ in Box { feed.yield($0) } }
    store?.dispatch(action: .start(0))
    let dispatcher = await dispatchers.first { _ in true }
    #expect(dispatcher?.state == Counter())
    store = nil
    dispatcher?(.add(1))
    #expect(dispatcher?.state == nil)
    #expect(dispatcher?.isCancelled == true)
  }

  @Test func anInjectedExecutorRunsTheEffects() {
    let executor = ManualExecutor()
    let middleware = onStart { _ in Box { $0(.add(1)) } }
    let store = Store(initState: Counter(), middlewares: [middleware], executor: executor)
    store.dispatch(action: .start(0))
    #expect(store.state.count == 0)
    executor.runQueuedJobs()
    #expect(store.state.count == 1)
  }
}
