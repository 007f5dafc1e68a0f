import Core
import CoreQuery
import Foundation

private struct Feed: StateValue {
  var wanted: [Int] = [0]
  var ticks: Int = 0
  var squares: QueryCache<Int, Int> = QueryCache()
}

private enum FeedAction: Action {
  case tick
  case want([Int])
  case squares(QueryAction<Int, Int>)

  func reduce(_ state: inout Feed) {
    switch self {
    case .tick: state.ticks += 1
    case .want(let keys): state.wanted = keys
    case .squares(let action): action.reduce(&state.squares)
    }
  }
}

extension Bench {
  func query() async {
    let wanted = await unrelatedAction(entries: 50)
    report("An unrelated action beside 50 wanted keys", wanted)
    report(
      "- sorted anew", await unrelatedAction(entries: 50, sorts: true), versus: wanted, "unsorted")
    report("- among 10,000 entries", await unrelatedAction(entries: 10_000), versus: wanted, "50")

    let store = Self.feedStore(Feed(), keepFor: .zero)
    let (batch, batches) = (scaled(100), scaled(1_000))
    var resident: [Int] = []
    for tenth in 0..<10 {
      for round in tenth * batches..<(tenth + 1) * batches {
        await store.dispatch(action: .want(Array(round * batch..<(round + 1) * batch))).finish()
        check(store.state.squares[round * batch].value, round * batch * round * batch)
      }
      resident.append(Self.bytesInUse)
    }
    let growth = String(
      format: "%.3fx the first tenth's", Double(resident[9]) / Double(resident[0]))
    report("A million keys that come and go", "memory", growth)
  }

  private func unrelatedAction(entries: Int, sorts: Bool = false) async -> Cost {
    var feed = Feed(wanted: Array(0..<50))
    for key in 0..<entries { feed.squares.set(key * key, for: key) }
    let store = Self.feedStore(feed, keepFor: .seconds(3_600))
    if sorts { store.dispatch(.want(feed.wanted.reversed())) }
    return await measure(100_000, countsAllocations: true) { count in
      let before = store.state.ticks
      for _ in 0..<count { store.dispatch(action: .tick) }
      check(store.state.ticks - before, count)
      check(store.state.squares.keys.count, entries)
    }
  }

  private static func feedStore(_ feed: Feed, keepFor: Duration) -> Store<FeedAction> {
    let squares = QueryMiddleware<FeedAction, Int, Int>(
      cache: \.squares, action: FeedAction.squares, keepFor: keepFor, wanted: \.wanted
    ) { $0 * $0 }
    return Store(initState: feed, middlewares: [squares.asAnyMiddleware])
  }
}
