/// An effect's way back to its store. Call it like a function to dispatch, from any thread.
///
/// It holds the store weakly. Once the effect is cancelled, calling it does nothing.
public struct Dispatcher<ActionType: Action>: Sendable {
  /// The way to the store, which all its jobs share.
  struct Line: Sendable {
    let send: @Sendable (ActionType, Job) -> Void
    let read: @Sendable (Job) -> HeapValue<ActionType.StateType>?
  }

  let lifetime: JobLifetime
  let line: Line

  /// The current state, or nil if the store, or the child that made the effect, has gone. It may
  /// also be nil once the effect has been cancelled.
  public var state: ActionType.StateType? { line.read(lifetime.job)?.value }

  /// Whether the effect has been cancelled.
  public var isCancelled: Bool { lifetime.job.isCancelled }

  /// The time since the store was made, on its clock.
  public var now: Duration { lifetime.job.environment.now() }

  /// Dispatches an action, and returns when it has been reduced.
  public func callAsFunction(_ action: ActionType) {
    withExtendedLifetime(lifetime) { line.send(action, $0.job) }
  }

  /// Waits on the store's clock. It throws if the effect is cancelled.
  public func sleep(for duration: Duration) async throws {
    try await lifetime.job.environment.sleep(now + duration)
  }

  /// Runs `work` and, each time it throws, waits for the next delay and runs it again.
  ///
  /// The error is thrown when the delays are used up, when `isWorthRetrying` says no, or when the
  /// effect is cancelled.
  public func retrying<Value>(
    after delays: [Duration], if isWorthRetrying: (any Error) -> Bool = { _ in true },
    _ work: () async throws -> Value
  ) async throws -> Value {
    for delay in delays {
      do {
        return try await work()
      } catch  where !isCancelled && isWorthRetrying(error) {
        try await sleep(for: delay)
      }
    }
    return try await work()
  }
}
