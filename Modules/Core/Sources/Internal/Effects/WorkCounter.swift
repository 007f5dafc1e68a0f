/// Counts unfinished work, and lets tasks wait for the count to reach zero.
/// It is Sendable because the store's lock guards it; all but `wait` is called under that lock.
@usableFromInline
final class WorkCounter: @unchecked Sendable {
  private final class Waiter: @unchecked Sendable {
    var continuation: UnsafeContinuation<Void, Never>?
  }

  private let lock: StoreLock
  @exclusivity(unchecked) private var count: Int = 0
  @exclusivity(unchecked) private var waiters: [Waiter] = []
  /// How many of the waiters were cancelled. They are swept out once they are half of all.
  @exclusivity(unchecked) private var cancellations: Int = 0

  init(lock: StoreLock) { self.lock = lock }

  var isZero: Bool { count == 0 }

  func enter() { count += 1 }

  func leave() {
    count -= 1
    if isZero && !waiters.isEmpty { wakeAll() }
  }

  /// Returns when the count is zero or the task is cancelled.
  func wait() async {
    // The count may touch zero in the middle of a commit, so a woken task looks again.
    while !Task.isCancelled && !lock.withLock({ isZero }) {
      let waiter = Waiter()
      await withTaskCancellationHandler {
        await withUnsafeContinuation { continuation in
          let waits = lock.withLock {
            guard !isZero, !Task.isCancelled else { return false }
            waiter.continuation = continuation
            waiters.append(waiter)
            return true
          }
          if !waits { continuation.resume() }
        }
      } onCancel: {
        StoreLock.whenUnlocked { self.lock.withLock { self.cancel(waiter) } }
      }
    }
  }

  @inline(never)
  private func wakeAll() {
    for waiter in exchange(&waiters, with: []) { wake(waiter) }
    cancellations = 0
  }

  private func wake(_ waiter: Waiter) {
    if let continuation = waiter.continuation.take() {
      StoreLock.whenUnlocked { continuation.resume() }
    }
  }

  private func cancel(_ waiter: Waiter) {
    wake(waiter)
    cancellations += 1
    guard cancellations * 2 > waiters.count else { return }
    waiters.removeAll { $0.continuation == nil }
    cancellations = 0
  }
}
