/// The observers of one state: the whole store's, a child's, or a place where no child is.
///
/// A child holds its parent, and a parent holds its children weakly. So a view lives for as long as
/// its view store, one of its observers, or a view inside it. It is not generic, because generic code
/// that is not specialized spends most of its time looking up types.
@MainActor
final class ViewNode {
  struct Field {
    let id: FieldID
    let token: ObservationToken
    let hasChanged: () -> Bool
  }

  private struct WeakBranch { weak var branch: ViewBranch? }

  /// Its `Snapshots`, or nil for a place with no child.
  let snapshots: AnyObject?
  /// The child's node in the store. Nil for the root, and for a child that is always there: its
  /// view shows whichever child stands in that place.
  let hold: Hold?
  /// Fires when the child comes, goes or is replaced, which also ends this view.
  let presence: ObservationToken = ObservationToken()
  var fields: [Field] = []
  var parts: ViewParts = ViewParts()
  var sinks: SinkList = SinkList()
  /// The store's branches of the declared children.
  var declared: [Hold] = []
  weak var viewStore: AnyObject?

  private let parent: ViewBranch?
  private let key: ChildKey?
  private let takePart: (ViewNode, ViewRoot) -> Void
  private var branches: [WeakBranch] = []
  private var hasEnded: Bool = false
  private weak var knownKeeper: ViewKeeper?

  /// `takePart` takes this view's part of its parent's snapshot.
  init(
    in parent: ViewBranch? = nil, key: ChildKey? = nil, snapshots: AnyObject? = nil,
    hold: Hold? = nil, takePart: @escaping (ViewNode, ViewRoot) -> Void = { _, _ in }
  ) {
    (self.parent, self.key, self.snapshots) = (parent, key, snapshots)
    (self.hold, self.takePart) = (hold, takePart)
    parent?.add(self, at: key)
  }

  /// Whether its child, or one that it is inside, has gone.
  var isClosed: Bool { hasEnded || parent?.owner.isClosed == true }
  var hasOneBranch: Bool { branches.count == 1 }

  var keeper: ViewKeeper {
    let keeper = knownKeeper ?? ViewKeeper()
    (knownKeeper, keeper.view) = (keeper, isClosed ? nil : self)
    return keeper
  }

  func branch(for slot: any AnySlot, make: () -> ViewBranch) -> ViewBranch {
    for entry in branches { if let branch = entry.branch, branch.slot === slot { return branch } }
    let branch = make()
    branches = branches.filter { $0.branch != nil } + [WeakBranch(branch: branch)]
    return branch
  }

  func sync(in root: ViewRoot) { if !hasEnded { takePart(self, root) } }

  /// Queues the observers that a new snapshot concerns, and hands the children theirs.
  func didChange(in root: ViewRoot) {
    for field in fields where field.token.isRead && field.hasChanged() {
      root.enqueueIfRead(field.token)
    }
    parts.didChange(in: root)
    sinks.enqueueAll(in: root)
    for entry in branches { entry.branch?.didChange(in: root) }
  }

  /// Under the store's lock: ends the views further down whose child has gone.
  func endViewsOfGoneChildren(in root: ViewRoot) {
    for entry in branches {
      for view in entry.branch?.views ?? [] {
        if view.hold?.hasGone == true {
          view.end(in: root)
        } else {
          view.endViewsOfGoneChildren(in: root)
        }
        StoreLock.releaseWhenUnlocked(view)
      }
    }
  }

  /// From now on it keeps its last state, and the next child in its place gets another view.
  func end(in root: ViewRoot) {
    guard !exchange(&hasEnded, with: true) else { return }
    parent?.remove(at: key)
    root.enqueueIfRead(presence)
    leaveObservers()
  }

  private func leaveObservers() {
    for entry in branches { entry.branch?.views.forEach { $0.leaveObservers() } }
    if let view = knownKeeper?.view.take() { StoreLock.releaseWhenUnlocked(view) }
  }
}
