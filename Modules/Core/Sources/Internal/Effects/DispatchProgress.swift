import Synchronization

/// Counts the jobs that follow from one dispatch.
@usableFromInline
final class DispatchProgress: Sendable {
  /// Held by the `Dispatched` value. Once that is released nobody can call `finish()`, so jobs may
  /// forget this dispatch.
  @usableFromInline
  final class Handle: Sendable {
    let completion: DispatchProgress

    init(in completion: DispatchProgress) { self.completion = completion }

    deinit { completion.abandoned.store(true, ordering: .relaxed) }
  }

  let counter: WorkCounter
  private let abandoned: Atomic<Bool> = Atomic(false)

  init(lock: StoreLock) { counter = WorkCounter(lock: lock) }

  var isAbandoned: Bool { abandoned.load(ordering: .relaxed) }
}
