extension ViewStore {
  /// The view store of a child that is always there. It shows the same snapshot as this one.
  public func scope<Child>(
    _ scope: Scope<ActionType, Child>, file: StaticString = #fileID, line: UInt = #line
  ) -> ViewStore<Child> {
    guard scope.slot.kind == .always, let child = self.scope(ifPresent: scope) else {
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
    let child = childView(of: scope)
    let viewStore =
      child.viewStore as? ViewStore<Child>
      ?? (child.snapshots as? Snapshots<Child.StateType>).map {
        ViewStore<Child>(child, $0, root, connection.through(scope, child.hold))
      }
    (viewStore?.presence ?? Reading(child.presence, of: child, in: root.observed)).access()
    return viewStore
  }

  /// Sends the scope's `dismiss` action, unless the child that `child` shows has gone.
  package func dismiss<Child>(_ child: ViewStore<Child>, of scope: Scope<ActionType, Child>) {
    guard let action = scope.dismissAction else { return }
    _ = connection.dispatch(action, child.connection.child)
    root.refresh()
  }
}

extension ViewStore where ActionType: ParentAction {
  /// The view store of a declared child that is always there, as in `scope(\.owner)`.
  public func scope<Child>(
    _ child: KeyPath<ActionType.Children, Scope<ActionType, Child>>,
    file: StaticString = #fileID, line: UInt = #line
  ) -> ViewStore<Child> {
    scope(ActionType.children[keyPath: child], file: file, line: line)
  }

  /// The view store of a declared child that comes and goes, or nil if it is not there.
  public func scope<Child>(
    ifPresent child: KeyPath<ActionType.Children, Scope<ActionType, Child>>
  ) -> ViewStore<Child>? {
    scope(ifPresent: ActionType.children[keyPath: child])
  }

  /// The view store of one declared row or screen, or nil if it is not there.
  public func scope<Child, Key>(
    ifPresent children: KeyPath<ActionType.Children, KeyedScope<ActionType, Child, Key>>, id: Key
  ) -> ViewStore<Child>? {
    scope(ifPresent: ActionType.children[keyPath: children][id])
  }
}
