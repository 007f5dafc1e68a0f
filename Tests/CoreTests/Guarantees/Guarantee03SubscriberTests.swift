import Core
import Testing

struct Guarantee03SubscriberTests {
  @Test func guarantee3TheFirstCallIsAtOnceAndEachLaterValueDiffers() {
    let store = makeStore()
    let seen = Record<Int>()
    let subscription = store.subscribe(\.count, receive: seen.append)
    #expect(seen.all == [0])
    for action in [CounterAction.add(1), .note("x"), .add(0), .add(1)] {
      store.dispatch(action: action)
    }
    store.dispatch(actions: [.add(1), .add(-1)])
    subscription.cancel()
    store.dispatch(action: .add(1))
    #expect(seen.all == [0, 1, 2])
  }

  @Test func guarantee3CallsNeverOverlapAndEndOnTheLatest() async {
    let store = makeStore()
    let seen = Record<Int>()
    let subscription = store.subscribe(\.count) {
      seen.append($0)
      seen.append($0)
    }
    await onThreads(4) { _ in for _ in 0..<2_000 { store.dispatch(action: .add(1)) } }
    await store.settled()
    #expect(seen.all == Set(seen.all).sorted().flatMap { [$0, $0] })
    #expect(seen.all.last == 8_000)
    subscription.cancel()
  }

  @Test func aValueThatChangesBackWhileItsSubscriberIsBusyIsNotDeliveredAgain() {
    let store = makeStore()
    let seen = Record<Int>()
    let subscription = store.subscribe(\.count) { count in
      seen.append(count)
      store.dispatch(action: .add(1))
      store.dispatch(action: .add(-1))
    }
    #expect(seen.all == [0])
    subscription.cancel()
  }

  @Test(arguments: [true, false]) func scenario2ASubscriberCorrectsTheState(clampIsFirst: Bool) {
    let store = makeStore()
    let calls = Record<String>()
    let clamp = { @Sendable (level: Int) in
      calls.append("A \(level)")
      if level > 10 { store.dispatch(action: .set(10)) }
      calls.append("A done")
    }
    let watch = { @Sendable (level: Int) in calls.append("B \(level)") }
    let subscriptions = (clampIsFirst ? [clamp, watch] : [watch, clamp])
      .map { store.subscribe(\.count, receive: $0) }
    store.dispatch(action: .set(25))
    #expect(store.state.count == 10)
    let expected =
      clampIsFirst
      ? ["A 25", "A done", "B 10", "A 10", "A done"]
      : ["B 25", "A 25", "A done", "B 10", "A 10", "A done"]
    #expect(Array(calls.all.dropFirst(3)) == expected)
    for subscription in subscriptions { subscription.cancel() }
  }

  @Test func valuesHoldsNoBacklogAndEndsWithTheStore() async {
    var store: CounterStore? = makeStore()
    var values = store?.values(\.count).makeAsyncIterator()
    for _ in 1...5 { store?.dispatch(action: .add(1)) }
    #expect(await values?.next(isolation: nil) == 5)
    store?.dispatch(action: .add(1))
    store?.dispatch(action: .add(-1))
    store = nil
    #expect(await values?.next(isolation: nil) == nil)
  }
}
