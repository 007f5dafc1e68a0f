// How a child's middleware sees its parent's actions. Each hook finds the child that an action is
// for, calls the child's hook with the child's state and node, and ties the effects to that node.

extension Slot {
  /// `only` names the one child that the middleware is for, if the slot has keys.
  @inlinable
  func lifted(_ child: AnyMiddleware<Child>, only: ChildKey?) -> AnyMiddleware<Parent> {
    var lifted = AnyMiddleware<Parent>(before: nil)
    (lifted.start, lifted.defaults) = (starting(child, only: only), child.defaults)
    if only == nil { (lifted.slot, lifted.unlifted) = (self, child) }
    let inner = Lifted(child, only: only)

    if child.interceptor != nil {
      lifted.interceptor = { [self] state, action in
        guard case (let key, var own)? = actions.extract(action), inner.isFor(key) else {
          return .passed
        }
        let verdict = access.with(&state, key) { inner.middleware.interceptor?(&$0, &own) } ?? nil
        return verdict == .replaced ? replace(&action, with: own, key) : verdict ?? .passed
      }
    }
    lifted.before = { [self] state, action, parent in
      guard let (key, action) = actions.extract(action), inner.isFor(key) else { return .zero }
      let node = parent.shortcut(to: self) ?? self.node(for: action, key, in: parent)
      let box = enter(node, in: &state) { child in
        if !isPermanent {
          willReduce(&child, node, keepsCopy: inner.middleware.defaults.mayUse(.didReduce))
        }
        return inner.middleware.before?(&child, action, node) ?? .zero
      }
      if box == nil { noteAbsentChild(Child.StateType.self) }
      return box ?? .zero
    }
    if child.after != nil {
      lifted.after = { [self] state, action, parent in
        guard isPermanent || inner.middleware.defaults.mayUse(.didReduce),
          let (key, action) = actions.extract(action), inner.isFor(key)
        else { return .zero }
        if !isPermanent {
          let box = didReduceIfClosed(inner.middleware.after, action, key, &state, parent)
          if let box { return box }
        }
        let node = parent.shortcut(to: self) ?? self.node(for: action, key, in: parent)
        return enter(node, in: &state) { inner.middleware.after?(&$0, action, node) ?? .zero }
          ?? .zero
      }
    }
    return lifted
  }

  /// What a lifted middleware's closures capture. One object is quicker to hold than its parts.
  @usableFromInline
  final class Lifted: Sendable {
    @usableFromInline let middleware: AnyMiddleware<Child>
    @usableFromInline let only: ChildKey?

    @usableFromInline
    init(_ middleware: AnyMiddleware<Child>, only: ChildKey?) {
      (self.middleware, self.only) = (middleware, only)
    }

    @inlinable
    func isFor(_ key: ChildKey?) -> Bool { only == nil || only == key }
  }

  /// Wraps what a child's `intercept` returned in its parent's action.
  ///
  /// `extract` may have taken the child's action from one that `embed` does not make, such as one for
  /// several children. Wrapping would lose that, so it is kept if the child's action is as it was.
  @usableFromInline
  func replace(_ action: inout Parent, with own: Child, _ key: ChildKey?) -> Interception {
    if actions.tag == nil, let (_, original) = actions.extract(action),
      !areAlike(actions.embed(key, original), action), areAlike(original, own)
    {
      return .passed
    }
    action = actions.embed(key, own)
    return .replaced
  }

  /// The node of the child that an action is for. The first action also tests the scope's `extract`.
  @usableFromInline
  func node(for action: Child, _ key: ChildKey?, in parent: Node) -> Node {
    let branch = parent.branch(for: self)
    if !exchange(&branch.isChecked, with: true), case let embedded = actions.embed(key, action),
      actions.extract(embedded).map({ $0.0 == key }) != true
    {
      parent.tree.report(.extractMissesEmbed(of: render(embedded), at: origin), once: true)
    }
    let node = branch.node(for: key)
    if isPermanent, !parent.hasGone { parent.shortcuts.append((branch.slotID, node)) }
    return node
  }

  /// Calls a hook of a node's child, and makes its effects the parent's. Nil if it is not there.
  @inlinable @inline(__always)
  func enter(
    _ node: Node, in state: inout Parent.StateType, _ hook: (inout Child.StateType) -> Box<Child>
  ) -> Box<Parent>? {
    let box = access.with(&state, node.key, hook)
    if isPermanent, box?.storage == nil { return .zero }
    return leave(node, with: box, in: &state)
  }

  @usableFromInline
  func leave(_ node: Node, with box: Box<Child>?, in state: inout Parent.StateType) -> Box<Parent>?
  {
    let lifted = box.map { bind($0, to: node) }
    node.branch?.follow(from: &state)
    node.branch?.dropIfIdle(node)
    return lifted
  }

  private func bind(_ box: Box<Child>, to node: Node) -> Box<Parent> {
    guard box.storage != nil else { return .zero }
    node.tree.hold(node)
    let key = node.key
    var lifter = EffectLifter<Parent, Child>(embed: { [self] in actions.embed(key, $0) }) {
      [self] in access.read(&$0, key).map(HeapValue.init)
    }
    // A child that is always there cannot be removed, so its `dismiss` passes on to its parent.
    if kind != .always {
      lifter.dismiss = { [self] origin in
        actions.dismiss(key).map { .send($0, origin) }
          ?? .problem(.nothingToDismiss(at: origin, reachedRoot: false))
      }
    }
    return Box(effects: [.scoped(node, lifter.lift(box).effects)])
  }

  /// Takes note that the action is the child's own, and copies the child if `didReduce` may need it.
  @usableFromInline
  func willReduce(_ child: inout Child.StateType, _ node: Node, keepsCopy: Bool) {
    let tree = node.tree
    if node.isAsItWasLeft.take() != nil { tree.hold(node) }
    guard keepsCopy, !tree.copies.contains(where: { $0.node === node }) else { return }
    tree.hold(node)
    tree.copies.append(NodeTree.Copy(node: node, state: HeapValue(child)))
  }

  /// Calls `didReduce` for a child that its parent closed during this action. Nil if it is still there.
  @usableFromInline
  func didReduceIfClosed(
    _ didReduce: AnyMiddleware<Child>.Hook?, _ action: Child, _ key: ChildKey?,
    _ state: inout Parent.StateType, _ parent: Node
  ) -> Box<Parent>? {
    let branch = parent.branch(for: self)
    ErasedState.with(&state, branch.catchUp)
    let tree = parent.tree
    // A closed node keeps no children, so those inside it are known only by their paths.
    let index = tree.copies.firstIndex {
      let node = $0.node
      return node.hasGone && node.branch?.slotID == branch.slotID && node.key == key
        && (parent.hasGone ? node.parent?.path == parent.path : node.parent === parent)
    }
    guard let index, let copy = tree.copies[index].state as? HeapValue<Child.StateType> else {
      return nil
    }
    let (node, hadID) = (tree.copies[index].node, idTest(of: &copy.value))
    if !exchange(&tree.copies[index].isReduced, with: true) {
      action.reduce(&copy.value)
      // A child that changes its own id is still that child.
      let hasID = idTest(of: &copy.value)
      if !parent.hasGone, !hadID.matches(&copy.value),
        access.with(&state, key, { hasID.matches(&$0) }) == true
      {
        tree.renamed.append(tree.copies.remove(at: index).node)
        return nil
      }
    }
    return didReduce.map {
      bind($0(&copy.value, action, node).grouped(by: .afterClosing), to: node)
    }
  }

  /// The lifted `didStart`. It starts the children that are there, and watches for those to come.
  @usableFromInline
  func starting(_ middleware: AnyMiddleware<Child>, only: ChildKey?) -> AnyMiddleware<Parent>.Start?
  {
    guard let start = middleware.start else { return nil }
    return { [self, defaults = middleware.defaults] state, parent in
      guard defaults.mayUse(.didStart) else { return .zero }
      let branch = parent.branch(for: self)
      func startAll(_ keys: [ChildKey?], in state: inout Parent.StateType) -> Box<Parent> {
        keys.reduce(into: .zero) { box, key in
          guard only == nil || key == only else { return }
          let node = branch.node(for: key)
          box += enter(node, in: &state) { start(&$0, node) } ?? .zero
        }
      }
      if isPermanent { return startAll([nil], in: &state) }
      branch.retain()
      branch.follow(from: &state)
      return startAll(access.place.keys(&state), in: &state)
        + .watching { _ in
          !branch.changes.isEmpty || !defaults.mayUse(.didStart)
        } answer: { state in
          guard defaults.mayUse(.didStart) else {
            branch.release()
            return nil
          }
          let arrivals = branch.changes.filter { $0.change == .came || $0.change == .replaced }
          return startAll(arrivals.map(\.key), in: &state)
        }
    }
  }
}
