/// The closure of a `sink(map:)`. Its subscription owns it, and may end it from any thread.
final class Sink: Sendable {
  /// A bare closure would be wrapped in one more thunk each time it passed through the generic lock.
  private struct Body { let call: @MainActor () -> Void }

  private let body: Locked<Body?>

  init(_ body: @escaping @MainActor () -> Void) { self.body = Locked(Body(call: body)) }

  @MainActor func update() { body.withLock { $0 }?.call() }
  @Sendable func end() { _ = body.withLock { $0.take() } }
}

/// The sinks of one state, oldest first.
struct SinkList {
  private struct Entry { weak var sink: Sink? }

  private var entries: [Entry] = []
  /// Ended sinks are dropped each time the list has doubled, so that adding many takes linear time.
  private var nextCleanup: Int = 8

  mutating func add(_ sink: Sink) {
    if entries.count >= nextCleanup { dropEnded() }
    entries.append(Entry(sink: sink))
  }

  @MainActor
  mutating func enqueueAll(in root: ViewRoot) {
    guard !entries.isEmpty else { return }
    dropEnded()
    for entry in entries { root.enqueue { entry.sink?.update() } }
  }

  private mutating func dropEnded() {
    entries.removeAll { $0.sink == nil }
    nextCleanup = 2 * entries.count + 8
  }
}
