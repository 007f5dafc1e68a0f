import Observation

/// Stands for one thing that a view has read, before Observation.
final class Observed: Observable {
  private let registrar: ObservationRegistrar = ObservationRegistrar()

  func access() { registrar.access(self, keyPath: \.self) }
  func notify() { registrar.withMutation(of: self, keyPath: \.self) {} }
}

/// The closure of a `sink(map:)`. Its subscription owns it, and may end it from any thread.
final class Sink: Sendable {
  private let body: Locked<(@MainActor () -> Void)?>

  init(_ body: @escaping @MainActor () -> Void) { self.body = Locked(body) }

  @MainActor func update() { body.withLock { $0 }?() }
  @Sendable func end() { _ = body.withLock { $0.take() } }
}

struct WeakSink {
  weak var sink: Sink?
}

/// Runs the observers of a view store and its scoped ones: after all of them have the new
/// snapshot, and one at a time, even when an observer dispatches.
@MainActor
final class ViewUpdates {
  private var observers: Queue<() -> Void> = Queue()
  private var isRunning: Bool = false

  func enqueue(_ observer: @escaping () -> Void) { observers.append(observer) }

  /// Does `work` now, then runs the queued observers unless an outer call is doing so.
  func perform(_ work: () -> Void) {
    guard !isRunning else { return work() }
    isRunning = true
    work()
    while let observer = observers.popFirst() { observer() }
    isRunning = false
  }
}
