/// Runs the observers of a view store and its scoped ones: after all of them have the new
/// snapshot, and one at a time, even when an observer dispatches.
@MainActor
final class ViewUpdates {
  /// Swift 6.2's optimizer cannot specialize a queue of bare functions.
  private struct Observer { let call: () -> Void }

  @exclusivity(unchecked) private var observers: Queue<Observer> = Queue()
  @exclusivity(unchecked) private var isRunning: Bool = false

  func enqueue(_ observer: @escaping () -> Void) { observers.append(Observer(call: observer)) }

  func enqueueIfTracked(_ token: ObservationToken) { if token.isTracked { enqueue(token.notify) } }

  /// Does `work` now, then runs the queued observers unless an outer call is doing so.
  func perform(_ work: () -> Void) {
    guard !isRunning else { return work() }
    isRunning = true
    work()
    while let observer = observers.popFirst() { observer.call() }
    isRunning = false
  }
}
