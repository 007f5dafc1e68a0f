import Observation

/// What a view store and its scoped ones share: the subscription that brings their snapshots, and
/// the queue of their observers. Those run after all views have the new snapshot, and one at a time,
/// even when one of them dispatches.
@MainActor
final class ViewRoot {
  /// Swift 6.2's optimizer cannot specialize a queue of bare functions.
  private struct Observer { let call: () -> Void }

  let observed: Observed = Observed()
  let top: ViewNode = ViewNode()
  /// The commit that the snapshots show.
  private(set) var commit: Int = 0
  /// Views that were made from an old snapshot, and need a look whatever the next one changes.
  var lateViews: [ViewNode] = []

  private var observers: Queue<Observer> = Queue()
  private var isRunning: Bool = false
  private var closings: Int = 0
  private var takeSnapshot: (ViewRoot) -> Void = { _ in }
  private var subscription: Subscription?

  init<ActionType>(_ store: Store<ActionType>, showing snapshots: Snapshots<ActionType.StateType>) {
    takeSnapshot = { root in
      let state = store.lock.withLock {
        root.commit = store.tree.commit
        // Comparing snapshots would miss a child that an equal one has replaced.
        if exchange(&root.closings, with: store.tree.closings) != root.closings {
          root.top.endViewsOfGoneChildren(in: root)
        }
        return HeapValue(store.current)
      }
      if snapshots.differ(from: &state.value, in: root.top) {
        snapshots.show(state, in: root.top, root)
      }
    }
    subscription = store.subscribeOnMainActor { [weak self] in self?.refresh() }
  }

  /// Shows the store's latest state.
  func refresh() {
    perform {
      takeSnapshot(self)
      for view in exchange(&lateViews, with: []) {
        if view.hold?.hasNoChild == true { view.end(in: self) } else { view.sync(in: self) }
      }
    }
  }

  func enqueue(_ observer: @escaping () -> Void) { observers.append(Observer(call: observer)) }

  func enqueueIfRead(_ token: ObservationToken) {
    guard exchange(&token.isRead, with: false), let keyPath = token.keyPath else { return }
    enqueue { [observed] in observed.registrar.withMutation(of: observed, keyPath: keyPath) {} }
  }

  /// Does `work` now, then runs the queued observers unless an outer call is doing so.
  func perform(_ work: () -> Void) {
    guard !isRunning else { return work() }
    isRunning = true
    work()
    while let observer = observers.popFirst() { observer.call() }
    isRunning = false
  }
}
