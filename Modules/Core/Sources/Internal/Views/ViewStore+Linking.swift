extension ViewStore {
  /// Links this view store to whatever its snapshot has in the scope's place.
  func addLink<Child>(for scope: Scope<ActionType, Child>) -> ViewLink {
    let (access, snapshots) = (scope.definition.access, snapshots)
    let (state, stamp) = access.stampedCopy(&snapshots.current.value)
    let link =
      state.map { makeLink(to: $0, stamp: stamp, of: scope) }
      ?? VacantViewLink(place: scope.place, updates: node.updates) {
        access.copy(&snapshots.current.value) == nil
      }
    node.children.add(link) {
      guard state != nil, let follow = scope.definition.followRows else { return nil }
      let changes = follow(&snapshots.current.value)
      return { changes(&snapshots.current.value) }
    }
    return link
  }

  private func makeLink<Child>(
    to state: HeapValue<Child.StateType>, stamp: PushStamp, of scope: Scope<ActionType, Child>
  ) -> ViewLink {
    let access = scope.definition.access
    func link(hasGone: (() -> Bool)?, isCurrent: @escaping (inout State) -> Bool) -> ViewLink {
      ChildViewLink(
        to: state, at: scope.place, access: access, in: snapshots, under: node, hasGone: hasGone,
        isCurrent: isCurrent)
    }
    // The view of a child that is always there shows whichever child stands in that place.
    guard access.isOptional else { return link(hasGone: nil) { _ in true } }
    let status = scope.definition.statusCheck(for: &state.value, stamp: stamp)
    // The store would have to evaluate the path that could trap, after every action.
    guard node.deferredUpdate == nil else { return link(hasGone: nil) { status(&$0) == .present } }

    var hasGone = { true }
    connection.admit { [self] current in
      // The store may be ahead of the snapshot. And if the snapshot was kept because the new state
      // was equal, it may hold an earlier child that looks like this one. Both count as shown.
      let isShown =
        status(&current) == .present
        || access.with(&current) { child, _ in isSame(child, state.value) } == true
      return isShown ? watchChild(of: scope, in: &current, hasGone: &hasGone) : .zero
    }
    return link(hasGone: hasGone) { [hasGone] _ in !hasGone() }
  }

  /// Under the store's lock: gives the box that makes the store watch the child that is there now.
  private func watchChild<Child>(
    of scope: Scope<ActionType, Child>, in state: inout State, hasGone: inout () -> Bool
  ) -> Box<ActionType> {
    guard scope.definition.access.offset == nil, scope.place.key == nil,
      let status = scope.definition.access.with(&state, scope.definition.statusCheck)
    else {
      let hold = ChildTracker()
      hasGone = { hold.hasGone }
      return scope.bind(hold.box(), in: &state)
    }
    let running = (node.siblingTracker as? SiblingTracker<State>).flatMap {
      $0.parent.hasGone ? nil : $0
    }
    let (watch, entry) = (running ?? SiblingTracker(), SiblingTracker<State>.Entry(status: status))
    watch.add(entry)
    node.siblingTracker = watch
    hasGone = { watch.hasLost(entry) }
    return running == nil ? watch.box() : .zero
  }
}
