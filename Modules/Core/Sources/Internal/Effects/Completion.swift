import Synchronization

/// Counts the jobs that follow from one dispatch.
@usableFromInline
final class Completion: Sendable {
  /// Held by the caller of `dispatch`. Once it has gone nobody can wait, so jobs may stop counting.
  @usableFromInline
  final class Interest: Sendable {
    let completion: Completion

    init(in completion: Completion) { self.completion = completion }

    deinit { completion.abandoned.store(true, ordering: .relaxed) }
  }

  let latch: Latch
  private let abandoned: Atomic<Bool> = Atomic(false)

  init(lock: StoreLock) { latch = Latch(lock: lock) }

  var isAbandoned: Bool { abandoned.load(ordering: .relaxed) }
}
