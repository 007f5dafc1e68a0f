/// Starts a task. The job is nil if the task calls a subscriber and runs no effect.
@usableFromInline
package typealias TaskStarter =
  @Sendable (Job?, _ body: @escaping @Sendable () async -> Void) -> Task<Void, Never>

/// What the parts of one store share: its lock, its time, and the way it starts tasks.
@usableFromInline
final class StoreEnvironment: Sendable {
  let lock: StoreLock
  /// Counts what `settled()` waits for.
  let unsettled: WorkCounter
  /// The time since the store was made.
  let now: @Sendable () -> Duration
  let sleep: @Sendable (_ until: Duration) async throws -> Void
  let startTask: TaskStarter
  let report: @Sendable (Problem) -> Void

  init(
    owner: Any.Type, clock: some Clock<Duration>, startTask: @escaping TaskStarter,
    report: @escaping @Sendable (Problem) -> Void, listener: (any StoreListener)?
  ) {
    let start = clock.now
    let now = { @Sendable in start.duration(to: clock.now) }
    let sleep = { @Sendable in
      try await clock.sleep(until: start.advanced(by: $0), tolerance: nil)
    }
    lock = StoreLock(owner: owner, listener: listener)
    unsettled = WorkCounter(lock: lock)
    if clock is ContinuousClock || clock is SuspendingClock {
      let alarms = SharedAlarms(lock: lock, now: now, sleep: sleep)
      self.sleep = { try await alarms.sleep(until: $0) }
    } else {
      self.sleep = sleep
    }
    (self.now, self.startTask) = (now, startTask)
    self.report = { problem in
      listener?.hear(.problem(problem))
      report(problem)
    }
  }
}
