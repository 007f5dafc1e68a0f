/// One live child, or the store's root. Whatever belongs to a child is kept here, so the next child
/// in its place starts with nothing.
///
/// A node is in use while something retains it, and only then does the store check whether its child
/// is still there. It is Sendable because it is used only under the store's lock.
@usableFromInline
final class Node: @unchecked Sendable {
  /// One step of the way from the root. Children that follow each other in one place have the same.
  struct Step: Hashable {
    let slot: ObjectIdentifier?
    let key: ChildKey?
  }

  @usableFromInline let tree: NodeTree
  let stateType: Any.Type
  let parent: Node?
  let branch: Branch?
  @usableFromInline let key: ChildKey?
  /// Nodes are visited in the order in which they were made, so that a run can be repeated.
  let serial: Int
  private(set) var hasGone: Bool = false

  /// The jobs that end with this child, by serial number.
  var jobs: [Int: Job] = [:]
  /// The jobs that have each of this child's effect ids, by serial number.
  var jobsByID: [AnyID: [Int: Job]] = [:]
  var throttles: Throttles = Throttles() { didSet { updateUse() } }
  /// Set while a child with no id runs an effect: whether it is as its own last action left it.
  var isAsItWasLeft: ((ErasedState) -> Bool)?
  var lastWatches: [LastWatch] = []
  /// Nodes for the states of other types that a middleware here passes to a lifted one by hand.
  var strangers: [Node] = []

  /// The permanent children that have had an action, which the next one finds with no more ado.
  /// Checking each access would add a sixth to a dispatch through 20 lifted middlewares.
  @usableFromInline @exclusivity(unchecked) var shortcuts: [(slot: ObjectIdentifier, node: Node)] =
    []
  private var branches: [Branch] = []
  var branchesInUse: Int = 0
  private var watches: [Watch] = []
  private var retainCount: Int = 0
  private(set) var isInUse: Bool = false

  private final class Watch {
    let isDue: (ErasedState) -> Bool
    let answer: (ErasedState) -> Bool

    init(isDue: @escaping (ErasedState) -> Bool, answer: @escaping (ErasedState) -> Bool) {
      (self.isDue, self.answer) = (isDue, answer)
    }
  }

  init(
    stateType: Any.Type, in tree: NodeTree, parent: Node? = nil, branch: Branch? = nil,
    key: ChildKey? = nil
  ) {
    (self.stateType, self.tree, self.parent) = (stateType, tree, parent)
    (self.branch, self.key, hasGone) = (branch, key, parent?.hasGone ?? false)
    tree.nodeCount += 1
    serial = tree.nodeCount
  }

  /// Whether the child can be removed or replaced.
  var canGo: Bool { branch?.isPermanent == false }
  var isStranger: Bool { parent != nil && branch == nil }
  /// Whether `update` has anything to do.
  var needsPass: Bool { branchesInUse > 0 || !watches.isEmpty }
  /// This node, its parent, and so on up to the root.
  var lineage: UnfoldFirstSequence<Node> { sequence(first: self) { $0.parent } }
  var path: [Step] { lineage.map { Step(slot: $0.branch?.slotID, key: $0.key) } }

  /// The throttles of this child and of all inside it, under names that are the same in every store.
  var allThrottles: [[AnyHashable]: Throttles] {
    let name: [AnyHashable] = lineage.map {
      [$0.branch?.slot.origin.description, $0.branch?.slot.path, $0.key] as [AnyHashable?]
    }
    return branches.flatMap(\.nodes).reduce(into: throttles.isEmpty ? [:] : [name: throttles]) {
      $0.merge($1.allThrottles) { first, _ in first }
    }
  }

  func branch(for slot: any AnySlot) -> Branch {
    for branch in branches where branch.slotID == ObjectIdentifier(slot) { return branch }
    let branch = Branch(slot: slot, owner: self)
    guard !hasGone else { return branch }
    let twins = branches.filter { slot.isRemake(of: $0.slot) }
    if !twins.isEmpty { tree.report(.scopeMadeAnew(at: slot.origin), once: true) }
    // Such scopes come without end. An idle branch holds nothing, so it can go.
    for twin in twins where !twin.isInUse {
      twin.closeAll()
      (branches, shortcuts) = (branches.filter { $0 !== twin }, [])
    }
    branches.append(branch)
    return branch
  }

  @inlinable
  func shortcut(to slot: AnyObject) -> Node? {
    for index in shortcuts.indices where shortcuts[index].slot == ObjectIdentifier(slot) {
      return shortcuts[index].node
    }
    return nil
  }

  /// Calls `body` with the state in this child's place, and says whether there is any.
  @discardableResult
  func withState(from root: ErasedState, _ body: (ErasedState) -> Void) -> Bool {
    guard let parent else {
      body(root)
      return true
    }
    var isThere = false
    parent.withState(from: root) { isThere = branch?.slot.withChild($0, key, body) ?? false }
    return isThere
  }

  /// Asks `isDue` after each action that may have changed this child, until `answer` returns false.
  func addWatch(
    if isDue: @escaping (ErasedState) -> Bool, _ answer: @escaping (ErasedState) -> Bool
  ) {
    watches.append(Watch(isDue: isDue, answer: answer))
    retain()
  }

  /// Makes the whole pass from the root, and says whether a watch has answered with effects.
  func pass(_ state: ErasedState) -> Bool {
    update(state)
    return exchange(&tree.hasAnswers, with: false)
  }

  /// The pass after a reducer: closes the children that have gone, goes down into those that may
  /// have changed, and then runs this node's watches.
  func update(_ state: ErasedState) {
    for branch in branches where branch.isInUse { branch.update(state) }
    for watch in watches where watch.isDue(state) && !calling({ watch.answer(state) }) {
      watches.removeAll { $0 === watch }
      release()
    }
    for branch in branches { branch.forgetChanges() }
  }

  /// Lets go of what this node and all inside it hold, and as a rule marks their children as gone.
  func close(hasGone: Bool = true) {
    if isInUse { branch?.release() }
    (self.hasGone, isInUse, jobsByID, isAsItWasLeft) = (hasGone, false, [:], nil)
    shortcuts = []
    for watch in exchange(&lastWatches, with: []) { tree.closedWatches.append((path, watch)) }
    if !watches.isEmpty { StoreLock.releaseWhenUnlocked(exchange(&watches, with: [])) }
    for branch in exchange(&branches, with: []) { branch.closeAll(haveGone: hasGone) }
    for stranger in exchange(&strangers, with: []) { stranger.close() }
  }

  func retain() {
    retainCount += 1
    updateUse()
  }

  func release() {
    retainCount -= 1
    updateUse()
  }

  private func updateUse() {
    let isNeeded = retainCount > 0 || !throttles.isEmpty
    guard isNeeded != isInUse, !hasGone else { return }
    isInUse = isNeeded
    if isInUse { return branch?.retain() ?? () }
    branch?.dropIfIdle(self)
    branch?.release()
  }
}

extension AnySlot {
  /// Whether one line of source made both, for one property. It never decides who a child is.
  fileprivate func isRemake(of other: any AnySlot) -> Bool {
    origin.line == other.origin.line && origin.description == other.origin.description
      && path == other.path && type(of: self) == type(of: other) && isNamedByPathAlone
  }
}
