/// Runs async work one piece at a time, in the order of arrival. Unlike an actor, it lets no other
/// piece in while one is suspended.
final class TaskQueue: Sendable {
  /// Nil while no work runs.
  private let waiters: Locked<[CheckedContinuation<Void, Never>]?> = Locked(nil)

  func run<Result, Failure>(_ body: () async throws(Failure) -> Result) async throws(Failure)
    -> Result
  {
    await withCheckedContinuation { continuation in
      let waits = waiters.withLock { waiters in
        defer { waiters = waiters ?? [] }
        return waiters?.append(continuation) != nil
      }
      if !waits { continuation.resume() }
    }
    defer {
      let next = waiters.withLock { waiters in
        if waiters?.isEmpty == true { waiters = nil }
        return waiters?.removeFirst()
      }
      next?.resume()
    }
    return try await body()
  }
}
