/// Long sleeps on a system clock.
///
/// A cancelled `Task.sleep` keeps its task's memory until its deadline, and a debounce cancels one
/// at each key. So sleepers wait for one alarm that they share with all who wake in the same second,
/// and sleep only the last part of a second themselves.
///
/// It is Sendable because the store's lock guards its variables.
final class SharedAlarms: @unchecked Sendable {
  /// A century. The system's clocks trap on a deadline such as `.seconds(Int.max)`.
  private static let latestDeadline: Duration = .seconds(100 * 365 * 24 * 3_600)

  private let lock: StoreLock
  private let now: @Sendable () -> Duration
  private let systemSleep: @Sendable (_ until: Duration) async throws -> Void
  private var alarms: [Int64: WorkCounter] = [:]
  private var tasks: [Int64: Task<Void, Never>] = [:]

  init(
    lock: StoreLock, now: @escaping @Sendable () -> Duration,
    sleep: @escaping @Sendable (_ until: Duration) async throws -> Void
  ) {
    (self.lock, self.now, systemSleep) = (lock, now, sleep)
  }

  /// The store and its effects have gone, so nobody waits.
  deinit { for task in tasks.values { task.cancel() } }

  func sleep(until deadline: Duration) async throws {
    let deadline = min(deadline, Self.latestDeadline)
    if deadline - now() > .seconds(1) {
      await lock.withLock { alarm(at: deadline.components.seconds) }.wait()
      try Task.checkCancellation()
    }
    try await systemSleep(deadline)
  }

  private func alarm(at second: Int64) -> WorkCounter {
    if let alarm = alarms[second] { return alarm }
    let alarm = WorkCounter(lock: lock)
    alarm.enter()
    alarms[second] = alarm
    StoreLock.whenUnlocked { [self] in
      // Detached, so that it holds no task-local value of whoever slept first.
      let task = Task.detached { [weak self, lock, systemSleep] in
        try? await systemSleep(.seconds(second))
        guard let self else { return }
        lock.withLock {
          alarms.removeValue(forKey: second)?.leave()
          tasks[second] = nil
        }
      }
      lock.withLock { if alarms[second] === alarm { tasks[second] = task } }
    }
    return alarm
  }
}
