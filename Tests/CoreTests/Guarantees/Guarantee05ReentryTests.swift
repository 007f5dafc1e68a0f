import Core
import Testing

struct Guarantee05ReentryTests {
  @Test func guarantee5SubscribersAndEffectsMayUseAnyStore() async {
    let other = makeStore()
    let store = makeStore { _ in
      Box { dispatcher in
        other.subscribe(\.count) { _ in dispatcher(.set(1)) }.cancel()
      }
    }
    let subscription = store.subscribe(\.count) { _ in
      store.subscribe(\.count) { other.dispatch(action: .set($0 + store.state.count)) }.cancel()
    }
    await store.dispatch(action: .start(0)).finish()
    #expect(other.state.count == 2)
    subscription.cancel()
  }

  @Test func aSubscriberMayCancelOneThatIsDueAfterIt() {
    let store = makeStore()
    let victim = Locked<Subscription?>(nil)
    let seen = Record<Int>()
    let first = store.subscribe(\.count) { _ in victim.withLock { $0 }?.cancel() }
    let second = store.subscribe(\.count, receive: seen.append)
    victim.withLock { $0 = second }
    store.dispatch(action: .add(1))
    #expect(seen.all == [0])
    first.cancel()
  }

  enum Place: CaseIterable { case reducer, middleware, selector }

  static func useAStore(in place: Place) {
    let other = makeStore()
    let middleware = AnyMiddleware<Mutation<Int>> { _, _ in
      if place == .middleware { other.dispatch(action: .add(1)) }
      return .zero
    }
    let store = Store(initState: 0, middlewares: [middleware])
    store.commit { if place == .reducer { $0 = store.state } }
    _ = store.subscribe({ _ in other.state }, receive: { _ in })
  }

  #if !os(iOS)
    @Test(arguments: Place.allCases) func guarantee5UsingAStoreUnderTheLockStops(in place: Place)
      async
    {
      let result =
        switch place {
        case .reducer:
          await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
            Guarantee05ReentryTests.useAStore(in: .reducer)
          }
        case .middleware:
          await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
            Guarantee05ReentryTests.useAStore(in: .middleware)
          }
        case .selector:
          await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
            Guarantee05ReentryTests.useAStore(in: .selector)
          }
        }
      #expect(
        result.errorText.contains(
          """
          A store was used inside a reducer, middleware or selector of Store<Mutation<Int>>. That \
          code runs under the store's lock, where using any store could deadlock. Read the state that \
          is passed in; to dispatch, return Box.send or an effect from a middleware.
          """))
    }
  #endif

  @Test func guarantee5ReleasingIsLegalUnderTheLock() async {
    let held = Locked<[Any]>([])
    let isHeld = Signal()
    let store = makeStore { number in
      guard number == 0 else {
        held.withLock { $0 = [] }
        return .zero
      }
      return Box { dispatcher in
        held.withLock { $0.append(dispatcher) }
        isHeld.fire()
      }
    }
    let seen = Record<Int>()
    held.withLock { $0 = [makeStore(), store.subscribe(\.count, receive: seen.append)] }
    let dispatched = store.dispatch(action: .start(0))
    await isHeld.wait()
    store.dispatch(action: .start(1))
    await dispatched.finish()
    store.dispatch(action: .add(1))
    #expect(seen.all == [0])
  }
}
