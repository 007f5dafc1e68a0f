/// Joins a parent's `ViewNode` to one child's, or to an empty place that a view has asked about.
@MainActor
class ViewLink {
  let place: ChildPlace
  /// Fires when the child comes, goes or is replaced, which also ends the link.
  let presence: ObservationToken = ObservationToken()
  /// The child's node. Any other reference to it is a view store's, which is how `isInUse` knows.
  @exclusivity(unchecked) private(set) final var node: ViewNode?
  @exclusivity(unchecked) final var isDropped: Bool = false
  /// Whether it is followed only when its table says that the row has changed.
  @exclusivity(unchecked) final var isRow: Bool = false
  /// Under the store's lock: whether the child has gone. Nil if the store does not track this
  /// child.
  let hasGone: (() -> Bool)?
  private let updates: ViewUpdates

  init(place: ChildPlace, updates: ViewUpdates, node: ViewNode?, hasGone: (() -> Bool)?) {
    (self.place, self.updates, self.node, self.hasGone) = (place, updates, node, hasGone)
  }

  final var isInUse: Bool {
    guard node != nil else { return presence.isTracked }
    return !isKnownUniquelyReferenced(&node) || presence.isTracked || node?.isTracked == true
  }

  /// Takes the parent's new snapshot. Each subclass does so for its types of state.
  func follow() {}

  /// Under the store's lock: drops the link if it is unused, or if the store has lost its child.
  final func review() {
    if isInUse && hasGone?() != true { node?.children.review() } else { end() }
  }

  final func end() {
    isDropped = true
    updates.enqueueIfTracked(presence)
  }

  final func enqueueAll() {
    updates.enqueueIfTracked(presence)
    node?.enqueueAll()
  }
}

/// A link to a place where no child is.
final class VacantViewLink: ViewLink {
  private let isVacant: () -> Bool

  init(place: ChildPlace, updates: ViewUpdates, isVacant: @escaping () -> Bool) {
    self.isVacant = isVacant
    super.init(place: place, updates: updates, node: nil, hasGone: nil)
  }

  override func follow() { if !isVacant() { end() } }
}
