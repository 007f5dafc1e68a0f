/// A parent's link to the view store of a child. The child holds the parent, not the reverse.
struct ChildView<ParentState> {
  weak var viewStore: AnyObject?
  /// Shows the child its part of a new snapshot, and says whether the link is still of use.
  let follow: (inout ParentState) -> Bool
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
    if scope.isOptional {
      observe(.occupant(scope.keyPath)) { scope.occupant(in: &$0) != scope.occupant(in: &$1) }
    }
    guard let state = scope.embedding.read(&snapshot.value) else { return nil }
    // The view of a child that is always there shows whichever child stands in that place.
    let identity = scope.isOptional ? scope.identity(of: state) : .anonymous
    let read = { (parent: inout State) in
      scope.embedding.read(&parent).flatMap {
        !scope.isOptional || scope.identity(of: $0) == identity ? $0 : nil
      }
    }
    let id = ScopeID(keyPath: scope.keyPath, identity: identity)
    if let known = children[id]?.viewStore as? ViewStore<Child> { return known }

    let child = ViewStore<Child>(snapshot: state, updates: updates) { [self] action, condition in
      let action = scope.embedding.embed(action)
      guard scope.isOptional || condition != nil else { return dispatch(action) }
      return dispatch(action) { read(&$0).map { condition?(&$0.value) ?? true } ?? false }
    }
    children[id] = ChildView(viewStore: child) { [weak child] parent in
      guard let child else { return false }
      if let state = read(&parent) { child.show(state) } else { child.isAttached = false }
      return child.isAttached
    }
    return child
  }
}
