/// The live children of one slot, inside one node. It is used only under the store's lock.
///
/// While anything retains it, it follows the parent's state to learn which children come and go.
final class Branch {
  typealias Change = (key: ChildKey?, change: ChildChange)

  let slot: any AnySlot
  let slotID: ObjectIdentifier
  let isPermanent: Bool
  /// Whether the slot's `extract` has been seen to undo its `embed`.
  var isChecked: Bool = false
  /// What the action that is being reduced has changed.
  private(set) var changes: [Change] = []

  let owner: Node
  private var children: ByKey<Node> = ByKey()
  private var retainCount: Int = 0
  private var follower: Follower?
  /// The latest children to come, each with its commit. It lists all that came after `knownSince`.
  private var arrivals: [(key: ChildKey?, commit: Int)] = []
  private var knownSince: Int = .max

  init(slot: any AnySlot, owner: Node) {
    (self.slot, self.owner) = (slot, owner)
    (slotID, isPermanent) = (ObjectIdentifier(slot), slot.isPermanent)
  }

  var isInUse: Bool { retainCount > 0 }
  var nodes: [Node] { children.values.sorted { $0.serial < $1.serial } }

  /// The node of the child at a key. One that is not retained afterwards may be dropped.
  func node(for key: ChildKey?) -> Node {
    if let node = children[key] { return node }
    let node = Node(
      stateType: slot.stateType, in: owner.tree, parent: owner, branch: self, key: key)
    if !owner.hasGone { children[key] = node }
    return node
  }

  /// Starts to follow, if the branch is in use. `isCommitted` says that no action is under way.
  func follow<State>(from state: inout State, isCommitted: Bool = false) {
    guard follower == nil, isInUse, !isPermanent, !owner.hasGone else { return }
    // The store cannot find a stranger's state, and several states may pass through one stranger.
    guard !owner.lineage.contains(where: \.isStranger) else { return }
    follower = ErasedState.with(&state, slot.follow)
    knownSince = owner.tree.commit + (isCommitted ? 0 : 1)
  }

  /// Closes the nodes whose child has gone since the last call, and cancels their effects.
  func catchUp(_ state: ErasedState) {
    let first = changes.count
    follower?(state) { changes.append(($0, $1)) }
    for (key, change) in changes[first...] {
      if change == .came || change == .replaced { noteArrival(at: key) }
      guard change == .left || change == .replaced, let node = children[key] else { continue }
      children[key] = nil
      node.close()
      owner.tree.didClose(node)
    }
  }

  /// This branch's part of the pass after a reducer.
  func update(_ state: ErasedState) {
    catchUp(state)
    guard slot.kind.isKeyed else { return visit(children[nil], in: state) }
    if changes.contains(where: { $0.change == .sharedValueChanged }) {
      return nodes.forEach { visit($0, in: state) }
    }
    for (key, change) in changes {
      guard let node = children[key] else { continue }
      if change == .edited || change == .rebuilt && node.branchesInUse > 0 {
        visit(node, in: state)
      }
    }
  }

  func forgetChanges() { if !changes.isEmpty { changes = [] } }

  /// Whether the child at a key came after a commit, or nil if the branch did not follow it so long.
  func hasArrival(at key: ChildKey?, after commit: Int) -> Bool? {
    if arrivals.contains(where: { $0.commit > commit && $0.key == key }) { return true }
    return knownSince <= commit ? false : nil
  }

  /// A table may have any number of rows, so it keeps no node for one that nothing uses.
  func dropIfIdle(_ node: Node) {
    guard let key = node.key, !node.isInUse, children[key] === node else { return }
    children[key] = nil
    node.close()
  }

  func closeAll(haveGone: Bool = true) {
    for node in exchange(&children, with: ByKey()).values { node.close(hasGone: haveGone) }
    stopFollowing()
  }

  func retain() {
    retainCount += 1
    guard retainCount == 1 else { return }
    owner.branchesInUse += 1
    owner.retain()
  }

  func release() {
    retainCount -= 1
    guard retainCount == 0 else { return }
    stopFollowing()
    owner.branchesInUse -= 1
    owner.release()
  }

  private func visit(_ node: Node?, in state: ErasedState) {
    guard let node else { return }
    if node.jobs.isEmpty { node.isAsItWasLeft = nil }
    if node.needsPass || node.isAsItWasLeft != nil {
      _ = slot.withChild(state, node.key) { child in
        if node.isAsItWasLeft?(child) == false {
          node.isAsItWasLeft = nil
          owner.tree.report(.editedOrReplaced(slot.stateType, at: slot.origin), once: true)
        }
        node.update(child)
      }
    }
    if !node.throttles.isEmpty { node.throttles.forgetIfOver(now: owner.tree.now()) }
  }

  private func noteArrival(at key: ChildKey?) {
    if arrivals.count == 64 { knownSince = max(knownSince, arrivals.removeFirst().commit) }
    arrivals.append((key, owner.tree.commit + 1))
  }

  private func stopFollowing() {
    guard let follower = follower.take() else { return }
    (changes, arrivals, knownSince) = ([], [], .max)
    StoreLock.releaseWhenUnlocked(follower)
  }
}
