/// An effect's way back to its store. Call it like a function to dispatch, from any thread.
///
/// It holds the store weakly. Once the effect is cancelled, calling it does nothing.
public struct Dispatcher<ActionType: Action>: Sendable {
  let lease: Lease
  /// Says whether the action was reduced.
  let send: @Sendable (ActionType) -> Bool
  let read: @Sendable () -> Cell<ActionType.StateType>?

  /// The current state, or nil if the store, or the child that made the effect, has gone.
  public var state: ActionType.StateType? { read()?.value }

  /// Whether the effect has been cancelled.
  public var isCancelled: Bool { lease.job.isCancelled }

  /// Dispatches an action, and returns when it has been reduced.
  public func callAsFunction(_ action: ActionType) { _ = send(action) }

  /// Waits on the store's clock. It throws if the effect is cancelled.
  public func sleep(for duration: Duration) async throws {
    let environment = lease.job.environment
    try await environment.sleep(environment.now() + duration)
  }
}

/// Keeps an effect running for as long as any copy of its dispatcher exists.
final class Lease: Sendable {
  let job: Job
  private let jobs: JobTable

  init(job: Job, jobs: JobTable) {
    self.job = job
    self.jobs = jobs
  }

  deinit {
    StoreLock.whenUnlocked { [job, jobs] in job.environment.lock.withLock { jobs.end(job) } }
  }
}
