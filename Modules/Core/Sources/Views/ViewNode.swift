/// One state in a view store's tree, with whoever observes it. A parent owns its children's nodes,
/// so a scoped view store that was made only to be read goes on being observed.
@MainActor
final class ViewNode<State: Equatable> {
  private typealias Field = (observed: Observed, differs: (inout State, inout State) -> Bool)

  let updates: ViewUpdates
  private(set) var snapshot: Cell<State>
  /// Cleared for good when the child that this node shows has gone.
  var isAttached: Bool = true
  var children: [AnyKeyPath: ChildLink<State>] = [:]
  private var fields: [AnyKeyPath: Field] = [:]
  private var sinks: [WeakSink] = []

  init(snapshot: Cell<State>, updates: ViewUpdates) {
    self.snapshot = snapshot
    self.updates = updates
  }

  /// Tells Observation that a field has been read.
  func observe(_ keyPath: KeyPath<State, some Equatable>) {
    if fields[keyPath] == nil {
      fields[keyPath] = (Observed(), { $0[keyPath: keyPath] != $1[keyPath: keyPath] })
    }
    fields[keyPath]?.observed.access()
  }

  func add(_ sink: Sink) {
    sinks.removeAll { $0.sink == nil }
    sinks.append(WeakSink(sink: sink))
  }

  /// Whether a snapshot can be skipped. On the way down to a single child, comparing at every level
  /// would cost more than it spares.
  func alreadyShows(_ new: Cell<State>) -> Bool {
    children.count != 1 && snapshot.value == new.value
  }

  /// Takes a new snapshot, hands the children theirs, and queues the observers that it concerns.
  func show(_ new: Cell<State>) {
    let old = exchange(&snapshot, with: new)
    for field in fields.values where field.differs(&old.value, &new.value) {
      updates.enqueue(field.observed.notify)
    }
    for entry in sinks { updates.enqueue { entry.sink?.update() } }
    for (place, link) in children where !link.follow(&new.value) {
      children[place] = nil
      updates.enqueue(link.presence.notify)
    }
  }
}

/// A parent's link to whichever child stands in one place, or to none.
@MainActor
final class ChildLink<ParentState> {
  /// Fires when the child comes, goes or is replaced, which also ends the link.
  let presence: Observed = Observed()
  let node: AnyObject?
  /// Shows the child its part of a new snapshot, and says whether the same child is still there.
  let follow: (inout ParentState) -> Bool
  weak var viewStore: AnyObject?

  init(node: AnyObject?, follow: @escaping (inout ParentState) -> Bool) {
    self.node = node
    self.follow = follow
  }
}
