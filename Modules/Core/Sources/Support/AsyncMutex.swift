/// Lets one task at a time through, across its suspensions, in the order in which they came.
final class AsyncMutex: Sendable {
  /// Nil while the mutex is free.
  private let waiting: Locked<Queue<CheckedContinuation<Void, Never>>?> = Locked(nil)

  /// Takes the mutex if it is free. Cancelling or releasing the result frees it again.
  func tryHold() -> Subscription? {
    waiting.withLock { waiting in
      guard waiting == nil else { return nil }
      waiting = Queue()
      return Subscription(end: release)
    }
  }

  func withLock<Result>(_ body: () async throws -> Result) async rethrows -> Result {
    await withCheckedContinuation { continuation in
      let isFree = waiting.withLock { waiting in
        guard waiting?.append(continuation) == nil else { return false }
        waiting = Queue()
        return true
      }
      if isFree { continuation.resume() }
    }
    defer { release() }
    return try await body()
  }

  @Sendable private func release() {
    let next = waiting.withLock { waiting in
      let next = waiting?.popFirst()
      if next == nil { waiting = nil }
      return next
    }
    next?.resume()
  }
}
