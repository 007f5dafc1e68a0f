import Observation

/// What a view has read from a view store.
enum FieldKey: Hashable {
  case value(AnyKeyPath)
  /// Which child stands in a place, whatever its state.
  case occupant(AnyKeyPath)
}

/// Stands for one field before Observation.
final class ObservedField<State>: Observable {
  let differs: (inout State, inout State) -> Bool
  private let registrar: ObservationRegistrar = ObservationRegistrar()

  init(differs: @escaping (inout State, inout State) -> Bool) { self.differs = differs }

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
  var takeSnapshot: () -> Void = {}
  private var observers: Queue<() -> Void> = Queue()
  private var isRunning: Bool = false

  func refresh() { perform(takeSnapshot) }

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
