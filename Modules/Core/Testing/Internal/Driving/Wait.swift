import Core

/// A task that is parked on a test clock or a gate.
final class Wait: Sendable {
  enum Reason {
    case timer(TestClock, deadline: TestClock.Instant)
    case gate(Call)
  }

  struct Call {
    enum Stage {
      /// The one wait of `Gate.wait`.
      case whole
      /// The waits of `Gate.call`, before and after its work.
      case request, reply
      /// The pause after a write to a `Storage`, under `.relaunch`.
      case written
    }

    let label: String
    let stage: Stage
    /// The error that the explorer tries, besides success.
    let failure: (any Error)?
  }

  private struct State {
    var continuation: CheckedContinuation<Void, any Error>?
    var result: Result<Void, any Error>?
  }

  let reason: Reason
  let executor: EffectExecutor? = EffectExecutor.current
  let task: UInt32? = JobHeader.currentTask
  private let address: TaskAddress? = .current
  private let state: Locked<State> = Locked(State())

  init(_ reason: Reason) { self.reason = reason }

  var isPending: Bool { state.withLock { $0.result == nil } }

  /// Whether its task has been cancelled, and waits on.
  var isOfCancelledTask: Bool {
    state.withLock { $0.result == nil && address?.isCancelled == true }
  }

  var isTimer: Bool { if case .timer = reason { true } else { false } }

  func suspend(ignoringCancellation: Bool) async throws {
    executor?.driver.add(self)
    if ignoringCancellation { return try await park() }
    try await withTaskCancellationHandler(operation: park) { resume(throwing: CancellationError()) }
    try Task.checkCancellation()
  }

  /// Wakes the task. Only the first call counts.
  func resume(throwing error: (any Error)? = nil) {
    settle { $0.result = $0.result ?? error.map { .failure($0) } ?? .success(()) }
  }

  /// Wakes the task, and runs all that follows from that.
  func resumeAndDrain(throwing error: (any Error)? = nil) {
    guard let driver = executor?.driver else { return resume(throwing: error) }
    driver.drive { resume(throwing: error) }
    driver.drain()
  }

  private func park() async throws {
    try await withCheckedThrowingContinuation { continuation in
      settle { $0.continuation = continuation }
    }
  }

  /// The result and the continuation arrive in either order; the second to arrive resumes.
  private func settle(_ change: (inout State) -> Void) {
    let (continuation, result) = state.withLock { state in
      change(&state)
      return (state.result == nil ? nil : state.continuation.take(), state.result)
    }
    if let result { continuation?.resume(with: result) }
  }
}
