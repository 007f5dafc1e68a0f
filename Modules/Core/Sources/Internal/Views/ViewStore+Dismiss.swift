extension ViewStore {
  /// Sends the scope's `dismiss` action, unless the child that `child` shows has gone.
  package func dismiss<Child>(_ child: ViewStore<Child>, of scope: Scope<ActionType, Child>) {
    guard let link = node.children[scope.place] as? ChildViewLink<State, Child.StateType>,
      link.node === child.node, let action = scope.dismissAction
    else { return }
    _ = connection.dispatch(action, link.isCurrent)
  }
}

extension Scope {
  /// The parent's action that removes the child.
  package var dismissAction: Parent? { definition.dismiss }
}
