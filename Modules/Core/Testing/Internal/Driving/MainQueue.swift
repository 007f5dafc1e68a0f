import Dispatch

/// Lets the explorer wait for the work that effects hand to the main actor.
enum MainQueue {
  /// It is safe to send, since its sender is suspended for as long as it runs.
  private struct Work: @unchecked Sendable { let body: () -> Void }

  /// On Linux the main queue has no thread of its own, so it is known by a mark.
  private static let mark: DispatchSpecificKey<Bool> = {
    let key = DispatchSpecificKey<Bool>()
    DispatchQueue.main.setSpecific(key: key, value: true)
    return key
  }()

  /// How many jobs in a row may hand on to each other there, without a word to the driver.
  private static let turns: Int = 4

  static var isCurrent: Bool { DispatchQueue.getSpecific(key: mark) == true }

  /// Runs `body` on the main queue, so that nothing it hands to the main actor runs beside it, and
  /// returns when that has run too.
  static nonisolated(nonsending) func run(_ body: @escaping () -> Void) async {
    let work = Work(body: body)
    await withCheckedContinuation { continuation in
      DispatchQueue.main.async {
        work.body()
        resume(continuation, after: turns)
      }
    }
  }

  private static func resume(_ continuation: CheckedContinuation<Void, Never>, after turns: Int) {
    guard turns > 0 else { return continuation.resume() }
    DispatchQueue.main.async { resume(continuation, after: turns - 1) }
  }
}
