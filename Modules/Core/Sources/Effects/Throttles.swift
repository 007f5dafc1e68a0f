/// The current interval of each `throttle` id.
struct Throttles {
  private var intervals: [EffectKey: (start: Duration, end: Duration)] = [:]
  private var countAfterPruning: Int = 0

  /// When an effect that arrives now may start.
  mutating func startTime(for key: EffectKey, now: Duration, interval: Duration) -> Duration {
    // No timer ends an interval, so the ones that are over go whenever the table has doubled.
    if intervals.count > 2 * countAfterPruning {
      intervals = intervals.filter { $0.value.end > now }
      countAfterPruning = intervals.count
    }
    if let next = intervals[key]?.start, next > now { return next }
    let start = max(now, intervals[key]?.end ?? now)
    intervals[key] = (start, start + interval)
    return start
  }

  mutating func reset(_ key: EffectKey) { intervals[key] = nil }
}
