/// A child that has effects, watches or views, with the children inside it that have any.
///
/// After each action the store walks this tree, to find the children that have gone. Whatever
/// belongs to a child is kept in its node, so the next child in that place starts with nothing.
/// It is Sendable because it is used only under the store's lock.
final class ScopeNode: @unchecked Sendable {
  /// The places from the root down to this child.
  let path: [ChildPlace]
  /// Nil if the child can be neither removed nor replaced.
  let status: ((ErasedState) -> ScopeStatus)?
  @exclusivity(unchecked) private(set) var hasGone: Bool = false

  /// The jobs that end with this child, by serial number.
  var jobs: [Int: Job] = [:]
  /// The jobs that have each of this child's effect ids, by serial number.
  var jobsByID: [AnyID: [Int: Job]] = [:]
  var throttles: Throttles = Throttles()
  /// The `StateWatch`es of this child. One that returns false is removed.
  @exclusivity(unchecked) var watches: [(ErasedState) -> Bool] = []
  /// What middlewares keep for this child.
  var values: [ObjectIdentifier: AnyObject] = [:]

  private var parent: ScopeNode?
  private var children: [ChildPlace: ScopeNode] = [:]
  /// The children that are checked after every action, oldest first. One that has left the tree
  /// stays in this list until the next check.
  @exclusivity(unchecked) private var checked: [ScopeNode] = []
  /// The tables whose rows are looked at only when they change.
  @exclusivity(unchecked) private var tables: [Table] = []
  private var table: Table?
  /// The children that the last action removed. Effects returned for that action still find their
  /// nodes here.
  private var removed: [ChildPlace: ScopeNode] = [:]
  @exclusivity(unchecked) private var retainCount: Int = 0
  @exclusivity(unchecked) private var isInTree: Bool = false

  private final class Table {
    let keyPath: AnyKeyPath
    let changes: (ErasedState) -> [AnyID]
    var rowCount: Int = 0

    init(keyPath: AnyKeyPath, changes: @escaping (ErasedState) -> [AnyID]) {
      (self.keyPath, self.changes) = (keyPath, changes)
    }
  }

  init(path: [ChildPlace] = [], status: ((ErasedState) -> ScopeStatus)? = nil) {
    (self.path, self.status) = (path, status)
  }

  /// Whether `update` has anything to do.
  var needsUpdates: Bool { !children.isEmpty || !watches.isEmpty || !removed.isEmpty }

  /// The throttles of this child and of all inside it, by path.
  var allThrottles: [[ChildPlace]: Throttles] {
    children.values.reduce(into: throttles.isEmpty ? [:] : [path: throttles]) { all, child in
      all.merge(child.allThrottles) { first, _ in first }
    }
  }

  /// Finds or makes the node of the child that a binding was made for. If that child has gone, the
  /// node is marked so and is not in the tree.
  func child<State>(_ binding: ScopeBinding<State>, in state: inout State) -> ScopeNode {
    let place = binding.place
    let isThere = !hasGone && binding.status?(&state) ?? .present == .present
    if let known = isThere || hasGone ? children[place] : removed[place] { return known }
    var status: ((ErasedState) -> ScopeStatus)?
    if let test = binding.status { status = { $0.open(as: State.self, test) } }
    let node = ScopeNode(path: path + [place], status: status)
    node.hasGone = !isThere
    guard isThere else { return node }
    (children[place], node.parent, node.isInTree) = (node, self, true)
    if let follow = binding.followRows {
      if !tables.contains(where: { $0.keyPath == place.keyPath }) {
        tables.append(Table(keyPath: place.keyPath, changes: ErasedState.erasing(follow(&state))))
      }
      node.table = tables.first { $0.keyPath == place.keyPath }
      node.table?.rowCount += 1
    } else {
      checked.append(node)
    }
    return node
  }

  /// Removes the children that have gone, cancelling their jobs, and runs the others' watches.
  func update(_ state: ErasedState, jobs table: JobTable) {
    if !removed.isEmpty { removed = [:] }
    var hasFormer = false
    for child in checked {
      if child.isInTree { update(child, state, jobs: table) }
      hasFormer = hasFormer || !child.isInTree
    }
    if hasFormer { checked.removeAll { !$0.isInTree } }
    for rows in tables {
      for key in rows.changes(state) {
        guard let row = children[ChildPlace(keyPath: rows.keyPath, key: key)] else { continue }
        update(row, state, jobs: table)
      }
    }
    if !watches.isEmpty { watches.removeAll { !$0(state) } }
  }

  private func update(_ child: ScopeNode, _ state: ErasedState, jobs table: JobTable) {
    guard child.status?(state) ?? .present == .present else {
      detach(child)
      removed[child.path[path.count]] = child
      child.close()
      return table.cancel(child.jobs)
    }
    if child.needsUpdates { child.update(state, jobs: table) }
    guard child.retainCount == 0 else { return }
    child.throttles.forgetIfOver(now: table.environment.now)
    child.pruneIfIdle()
  }

  /// Marks this child and all inside it as gone.
  func close() {
    (hasGone, isInTree, parent, jobsByID) = (true, false, nil, [:])
    StoreLock.releaseWhenUnlocked(exchange(&watches, with: []))
    for child in children.values { child.close() }
  }

  /// Keeps the node in the tree until `release`. A node that nothing uses is removed.
  func retain() { retainCount += 1 }

  func release() {
    retainCount -= 1
    pruneIfIdle()
  }

  private func pruneIfIdle() {
    guard retainCount == 0, !needsUpdates, values.isEmpty, throttles.isEmpty, let parent else {
      return
    }
    parent.detach(self)
    parent.pruneIfIdle()
  }

  private func detach(_ child: ScopeNode) {
    (children[child.path[path.count]], child.parent, child.isInTree) = (nil, nil, false)
    child.table?.rowCount -= 1
    if child.table.take()?.rowCount == 0 { tables.removeAll { $0.rowCount == 0 } }
    if children.isEmpty { checked = [] }
  }
}
