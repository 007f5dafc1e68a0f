/// Counts unfinished work, and lets tasks wait for the count to reach zero.
/// It is Sendable because the store's lock guards it; all but `wait` is called under that lock.
@usableFromInline
final class Latch: @unchecked Sendable {
  private final class Waiter: Sendable {}

  private let lock: StoreLock
  @exclusivity(unchecked) private var count: Int = 0
  @exclusivity(unchecked) private var waiters: [(Waiter, CheckedContinuation<Void, Never>)] = []

  init(lock: StoreLock) { self.lock = lock }

  var isOpen: Bool { count == 0 }

  func enter() { count += 1 }

  func leave() {
    count -= 1
    if isOpen && !waiters.isEmpty { wake { _ in true } }
  }

  /// Returns when the count is zero or the task is cancelled.
  func wait() async {
    // The count may touch zero in the middle of a commit, so a woken task looks again.
    while !Task.isCancelled && !lock.withLock({ isOpen }) {
      let waiter = Waiter()
      await withTaskCancellationHandler {
        await withCheckedContinuation { continuation in
          lock.withLock {
            waiters.append((waiter, continuation))
            if isOpen || Task.isCancelled { wake { $0 === waiter } }
          }
        }
      } onCancel: {
        StoreLock.whenUnlocked { self.lock.withLock { self.wake { $0 === waiter } } }
      }
    }
  }

  @inline(never)
  private func wake(where isWoken: (Waiter) -> Bool) {
    for (waiter, continuation) in waiters where isWoken(waiter) {
      StoreLock.whenUnlocked { continuation.resume() }
    }
    waiters.removeAll { isWoken($0.0) }
  }
}
