import Core
import Testing

struct Guarantee08WaitingTests {
  @Test func guarantee8FinishCoversDescendantsButNotStrangers() async {
    let store = makeStore { number in
      guard number >= 0 else { return Box { _ in await Signal().wait() } }
      // Each cancels the effect that dispatched it, so the count touches zero on the way.
      return Box { $0(number == 0 ? .add(1) : .start(number - 1)) }.cancellable(id: "chain")
    }
    store.dispatch(action: .start(-1))
    await store.dispatch(action: .start(200)).finish()
    #expect(store.state.count == 1)
  }

  @Test func guarantee8FinishCoversAJoinedEffectAndItsDescendants() async {
    let reply = Signal()
    let store = makeStore { number in
      guard number > 0 else { return Box { $0(.add(1)) } }
      return Box { dispatcher in
        await reply.wait()
        dispatcher(.start(0))
      }.shared(id: "load")
    }
    store.dispatch(action: .start(1))
    let joined = store.dispatch(action: .start(2))
    reply.fire()
    await joined.finish()
    #expect(store.state.count == 1)
  }

  @Test func guarantee8WaitersReturnWhenCancelledAndTheEffectGoesOn() async {
    let store = makeStore { _ in Box { _ in await Signal().wait() } }
    let dispatched = store.dispatch(action: .start(0))
    for waiter in [Task { await dispatched.finish() }, Task { await store.settled() }] {
      await Task.yield()
      waiter.cancel()
      await waiter.value
    }
    #expect(store.runningJobs.count == 1)
  }

  @Test func settledWaitsForAllButStreams() async {
    let store = makeStore { _ in
      .stream(AsyncStream<Int> { _ in }, action: CounterAction.add) + Box { $0(.add(1)) }
    }
    store.dispatch(action: .start(0))
    await store.settled()
    #expect(store.state.count == 1)
    #expect(store.runningJobs.map(\.isStream) == [true])
  }
}
