extension ViewStore {
  /// The view store of a child that is always there. It shows the same snapshot as this one.
  ///
  /// If the scope's path is not all stored properties, it is evaluated only when the child is read,
  /// so any change of the parent counts as a change of all the child's fields.
  public func scope<Child>(
    _ scope: Scope<ActionType, Child>, file: StaticString = #fileID, line: UInt = #line
  ) -> ViewStore<Child> {
    guard !scope.definition.access.isOptional, let child = self.scope(ifPresent: scope) else {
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
    node.deferredUpdate?.catchUp()
    let link = node.children[scope.place] ?? addLink(for: scope)
    link.presence.access()
    guard let link = link as? ChildViewLink<State, Child.StateType>, let node = link.node else {
      return nil
    }
    if let known = link.viewStore as? ViewStore<Child> { return known }
    let connection = connection.through(scope) { !link.isDropped && link.isCurrent(&$0) }
    let child = ViewStore<Child>(
      node: node, snapshots: link.snapshots, connection: connection, keeping: self)
    link.viewStore = child
    return child
  }
}
