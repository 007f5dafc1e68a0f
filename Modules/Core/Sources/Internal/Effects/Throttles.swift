/// The current interval of each of one child's `throttle` ids.
struct Throttles: Hashable {
  private struct Interval: Hashable {
    let start: Duration
    let end: Duration
  }

  private var intervals: [AnyID: Interval] = [:]
  private var countAfterPruning: Int = 0

  var isEmpty: Bool { intervals.isEmpty }

  /// Returns when an effect may start. `ready` is `now`, unless the effect also has a delay.
  mutating func startTime(
    for id: AnyID, ready: Duration, now: Duration, interval: Duration
  ) -> Duration {
    // No timer ends an interval, so the ones that are over go whenever the table has doubled.
    if intervals.count > 2 * countAfterPruning {
      intervals = intervals.filter { $0.value.end > now }
      countAfterPruning = intervals.count
    }
    // It takes the place of one that is still waiting, or else follows the last.
    let earliest = intervals[id].map { $0.start > now ? $0.start : $0.end }
    let start = max(ready, earliest ?? ready)
    intervals[id] = Interval(start: start, end: start + interval)
    return start
  }

  mutating func reset(_ id: AnyID) { intervals[id] = nil }

  mutating func forgetIfOver(now: Duration) {
    if intervals.values.allSatisfy({ $0.end <= now }) { self = Throttles() }
  }
}
