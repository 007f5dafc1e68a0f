/// A parent's link to the place of a child. The child's view store holds the parent, not the reverse.
@MainActor
final class ChildLink<ParentState> {
  /// Fires when the child comes, goes or is replaced, which also ends the link.
  let presence: Observed = Observed()
  weak var viewStore: AnyObject?
  /// Shows the child its part of a new snapshot, and says whether the same child is still there.
  let follow: (ChildLink, inout ParentState) -> Bool

  init(follow: @escaping (ChildLink, inout ParentState) -> Bool) { self.follow = follow }
}

extension ViewStore {
  /// The view store of a child that is always there. It shows the same snapshot as this one.
  public func scope<Child>(
    _ scope: Scope<ActionType, Child>, file: StaticString = #fileID, line: UInt = #line
  ) -> ViewStore<Child> {
    guard !scope.isOptional, let child = self.scope(ifPresent: scope) else {
      fatalError(
        "The \(Child.StateType.self) of this scope may be absent. Use scope(ifPresent:) for it.",
        file: file, line: line)
    }
    return child
  }

  /// The view store of a child that comes and goes, or nil if it is not there.
  ///
  /// The call observes the child's coming, going and replacement, and none of its fields. When the
  /// child has gone, its view store keeps the last state, and ignores dispatches.
  public func scope<Child>(ifPresent scope: Scope<ActionType, Child>) -> ViewStore<Child>? {
    let state = scope.embedding.read(&snapshot.value)
    let identity = scope.viewIdentity(of: state)
    let link = children[scope.keyPath] ?? scope.makeLink(to: identity)
    children[scope.keyPath] = link
    link.presence.access()
    guard let state else { return nil }
    if let known = link.viewStore as? ViewStore<Child> { return known }

    let child = ViewStore<Child>(snapshot: state, updates: updates) { [self] action, condition in
      let action = scope.embedding.embed(action)
      guard scope.isOptional || condition != nil else { return dispatch(action) }
      return dispatch(action) { parent in
        guard let state = scope.embedding.read(&parent) else { return false }
        return scope.viewIdentity(of: state) == identity && condition?(&state.value) ?? true
      }
    }
    link.viewStore = child
    return child
  }
}

extension Scope {
  /// The view of a child that is always there shows whichever child stands in that place.
  fileprivate func viewIdentity(of state: Cell<Child.StateType>?) -> AnyID? {
    state.map { isOptional ? identity(of: $0) : .anonymous }
  }

  @MainActor
  fileprivate func makeLink(to identity: AnyID?) -> ChildLink<Parent.StateType> {
    ChildLink { link, parent in
      let (child, state) = (link.viewStore as? ViewStore<Child>, embedding.read(&parent))
      if let child, let state, child.alreadyShows(state) { return true }
      let isSameChild = viewIdentity(of: state) == identity
      if isSameChild, let state { child?.show(state) } else { child?.isAttached = false }
      return isSameChild
    }
  }
}
