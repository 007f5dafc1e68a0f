import Testing

@testable import Core

struct Guarantee10ChainTests {
  @Test func guarantee10AndScenario4AChainOfSendsUsesConstantStack() async {
    let store = makeStore { $0 > 0 ? .send(.start($0 - 1)) : .send(.add(1)) }
    await onThread { store.dispatch(action: .start(100_000)) }
    #expect(store.state.count == 1)
  }

  @Test func guarantee10AChainOfSubscribersUsesConstantStack() async {
    let store = makeStore()
    let subscriptions = (1...1_000).map { step in
      store.subscribe({ $0.count >= step }, receive: { if $0 { store.dispatch(action: .add(1)) } })
    }
    await onThread(stackSize: 256 << 10) { store.dispatch(action: .add(1)) }
    #expect(store.state.count == 1_001)
    for subscription in subscriptions { subscription.cancel() }
  }

  @Test func guarantee10ALongQueueUsesConstantStack() async {
    let store = makeStore { _ in Box { $0(.add(1)) }.queued(id: "id") }
    let actions = Array(repeating: CounterAction.start(0), count: 5_000)
    await onThread(stackSize: 256 << 10) { store.dispatch(actions: actions + [.stop] + actions) }
    await store.settled()
    #expect(store.state.count == 5_000)
  }

  @Test func guarantee10AnEndlessChainIsReportedWithTheActionsThatLoop() {
    let problems = Record<Problem>()
    let line = #line + 1
    let middleware = onStart { .send(.start(1 - $0)) }
    let store = Store(initState: Counter(), middlewares: [middleware], onProblem: problems.append)
    store.effects.chain.limit = 1_000
    store.dispatch(actions: [.start(0), .add(1)])
    #expect(
      problems.all.map(\.description) == [
        """
        \(#fileID):\(line): A chain of Box.send had not ended after 1000 actions, and was cut \
        off. It loops through .start(1) → .start(0) → .start(1) → .start(0) → .start(1) → .start(0) \
        → .start(1). Make the middleware return .zero for the action that it sends.
        """
      ])
    #expect(store.state.count == 1)
  }
}
