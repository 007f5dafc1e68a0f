import Core
import Dispatch
import Foundation
import Synchronization

extension Bench {
  func floor() async -> Cost {
    await measure(2_000_000) { count in
      let floor = Floor()
      for _ in 0..<count { floor.dispatch(.add(1)) }
      check(floor.state.withLock { $0.count }, count)
    }
  }

  func counter() async {
    let floor = await floor()
    report("Floor: a mutex around the reducer", floor)
    report("Counter", await counter(1_000_000, middlewares: 0, subscribers: 0), versus: floor)
  }

  func dispatch() async {
    let floor = await floor()
    let busy = await counter(500_000, middlewares: 3, subscribers: 1)
    report("3 middlewares, 1 changing subscriber", busy, versus: floor)
    let one = await counter(500_000, middlewares: 0, subscribers: 1)
    let hundred = await counter(50_000, middlewares: 0, subscribers: 100)
    report("100 subscribers, 1 changes", hundred, versus: floor)
    let idle = Cost(nanoseconds: (hundred.nanoseconds - one.nanoseconds) / 99)
    report("- each idle subscriber", idle, versus: floor)
    let small = await dictionaryEdit(entries: 100)
    report(
      "Edit 1 of 100,000 dictionary entries", await dictionaryEdit(entries: 100_000), versus: small,
      "100 entries")
  }

  func threads() async {
    let floor = await measure(400_000) { count in
      let floor = Floor()
      onFourThreads { for _ in 0..<count / 4 { floor.dispatch(.add(1)) } }
      check(floor.state.withLock { $0.count }, count)
    }
    let cost = await measure(400_000) { count in
      let store = Store<CounterAction>(initState: Counter())
      onFourThreads { for _ in 0..<count / 4 { store.dispatch(action: .add(1)) } }
      check(store.state.count, count)
    }
    report("4 threads at once", cost, versus: floor, "contended floor")
  }

  private func counter(_ count: Int, middlewares: Int, subscribers: Int) async -> Cost {
    let store = Store(
      initState: Counter(), middlewares: (0..<middlewares).map { _ in CounterMW().asAnyMiddleware })
    let latest = Latest()
    let subscriptions = (0..<subscribers).map { index in
      let receive = { @Sendable in latest.value.store($0 as Int, ordering: .relaxed) }
      return index == 0
        ? store.subscribe(\.count, receive: receive) : store.subscribe(\.idle, receive: receive)
    }
    defer { withExtendedLifetime(subscriptions) {} }
    return await measure(count, countsAllocations: true) { count in
      let expected = store.state.count + count
      for _ in 0..<count { store.dispatch(action: .add(1)) }
      check(subscribers > 0 ? latest.value.load(ordering: .relaxed) : store.state.count, expected)
    }
  }

  private func dictionaryEdit(entries: Int) async -> Cost {
    let entries = Dictionary(uniqueKeysWithValues: (0..<entries).map { ($0, 0) })
    let store = Store(
      initState: Counter(entries: entries), middlewares: [CounterMW().asAnyMiddleware])
    return await measure(500_000) { count in
      let expected = store.state.entries[7].map { $0 + count }
      for _ in 0..<count { store.dispatch(action: .edit(key: 7)) }
      check(store.state.entries[7], expected)
    }
  }

  private func onFourThreads(_ body: @escaping @Sendable () -> Void) {
    let done = DispatchSemaphore(value: 0)
    for _ in 1...4 {
      Thread.detachNewThread {
        body()
        done.signal()
      }
    }
    for _ in 1...4 { done.wait() }
  }
}
