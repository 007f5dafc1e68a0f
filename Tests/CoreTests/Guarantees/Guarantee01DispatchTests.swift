import Core
import Testing

struct Guarantee01DispatchTests {
  @Test func guarantee1SendsAreReducedFirstInFirstOutWithOneNotification() {
    let store = makeStore { number in
      number == 0
        ? .send(.start(1)) + .send(.note("a")) + .send(.note("b")) : .send(.note("nested"))
    }
    let seen = Record<[String]>()
    let subscription = store.subscribe(\.log, receive: seen.append)
    store.dispatch(action: .start(0))
    #expect(seen.all == [[], ["a", "b", "nested"]])
    subscription.cancel()
  }

  @Test func aBatchIsItsDispatchesInTurnWithOneNotification() {
    let store = makeStore { .send(.note("\($0)")) }
    let seen = Record<[String]>()
    let subscription = store.subscribe(\.log, receive: seen.append)
    store.dispatch(actions: [.start(1), .note("a"), .start(2)])
    #expect(seen.all == [[], ["1", "a", "2"]])
    subscription.cancel()
  }

  @Test func scenario1EightThreadsLoseNothingAndKeepTheirOrder() async {
    let store = Store<Mutation<[[Int]]>>(initState: Array(repeating: [], count: 8))
    await onThreads(8) { thread in
      for sequence in 0..<1_000 { store.commit { $0[thread].append(sequence) } }
    }
    #expect(store.state == Array(repeating: Array(0..<1_000), count: 8))
  }

  @Test func scenario3AnAnswerWithoutSuspendingComesAfterItsCause() async {
    let middleware = AnyMiddleware<CounterAction> { _, action in
      action == .note("load") ? Box { $0(.note("loaded(7)")) } : .zero
    }
    let store = Store(initState: Counter(), middlewares: [middleware])
    await store.dispatch(action: .note("load")).finish()
    #expect(store.state.log == ["load", "loaded(7)"])
  }

  @Test func anUnobservedCollectionIsEditedInPlace() {
    let passive = AnyMiddleware<Mutation<[Int]>> { _, _ in .zero }
    let store = Store(initState: Array(0..<100), middlewares: [passive])
    let addresses = Record<Int>()
    for _ in 1...3 {
      store.commit { numbers in
        numbers[0] += 1
        addresses.append(numbers.withUnsafeBytes { Int(bitPattern: $0.baseAddress) })
      }
    }
    #expect(Set(addresses.all).count == 1)
  }
}
