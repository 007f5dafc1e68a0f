/// The observers of one state: the whole store's, or a child's. A parent owns its children's nodes,
/// so a child stays observed after a view has read its view store and released it.
@MainActor @usableFromInline
final class ViewNode {
  let updates: ViewUpdates
  @usableFromInline let fields: ObservedFields = ObservedFields()
  /// Set if a path that could trap leads here.
  @usableFromInline let deferredUpdate: DeferredUpdate?
  @exclusivity(unchecked) var sinks: SinkList = SinkList()
  let children: ViewLinks = ViewLinks()
  /// The `SiblingTracker` of the children, which own it.
  weak var siblingTracker: AnyObject?

  init(updates: ViewUpdates, deferredUpdate: DeferredUpdate? = nil) {
    (self.updates, self.deferredUpdate) = (updates, deferredUpdate)
  }

  /// Whether Observation waits for a change here or further down.
  var isTracked: Bool { fields.isTracked || children.isAnyInUse }

  /// Queues the observers that a new snapshot concerns, and hands the children theirs.
  func didChange() {
    fields.enqueueChanged(in: updates)
    sinks.enqueueAll(in: updates)
    children.follow()
  }

  /// Queues every observer here and further down, since what has changed is not known.
  func enqueueAll() {
    fields.enqueueAll(in: updates)
    sinks.enqueueAll(in: updates)
    children.enqueueAll()
  }
}
