import Core
import Foundation
import Synchronization

extension Bench {
  func effects() async {
    let bare = await measure(10_000) { await Self.bareTasks($0) }
    let store = Store(initState: Counter(), middlewares: [CounterMW().asAnyMiddleware])
    let cost = await measure(10_000) { await Self.roundTrips($0, in: store) }
    report("Floor: a bare task that takes the mutex", bare)
    report("Async effect round trip", cost, versus: bare, "bare task")
  }

  func memory() async {
    let store = Store(initState: Counter(), middlewares: [CounterMW().asAnyMiddleware])
    var peaks: [Int] = []
    for _ in 1...10 {
      for _ in 0..<scaled(1_000_000) { store.dispatch(action: .add(1)) }
      await Self.roundTrips(scaled(100_000), in: store)
      peaks.append(Self.peakMemory)
    }
    check(store.state.count, 10 * (scaled(1_000_000) + scaled(100_000)))
    let growth = String(format: "%.3fx the first tenth's", Double(peaks[9]) / Double(peaks[0]))
    report("10 million actions, 1 million effects", "peak memory", growth)
  }

  @concurrent
  private nonisolated static func bareTasks(_ count: Int) async {
    let floor = Floor()
    for _ in 0..<count { await Task { floor.dispatch(.add(1)) }.value }
    check(floor.state.withLock { $0.count }, count)
  }

  @concurrent
  private nonisolated static func roundTrips(_ count: Int, in store: Store<CounterAction>) async {
    let expected = store.state.count + count
    for _ in 0..<count { await store.dispatch(action: .load).finish() }
    check(store.state.count, expected)
  }
}
