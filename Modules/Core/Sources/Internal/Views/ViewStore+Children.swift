extension ViewStore {
  /// The view of whatever this view store's snapshot has in the scope's place.
  func childView<Child>(of scope: Scope<ActionType, Child>) -> ViewNode {
    let (slot, key, parent) = (scope.slot, scope.key, snapshots)
    let branch = view.branch(for: slot) {
      let changes = ErasedState.with(&parent.current.value, slot.access.place.follow)
      return ViewBranch(owner: view, slot: slot) { report in
        ErasedState.with(&parent.current.value) { changes($0, report) }
      }
    }
    if let known = branch[key] { return known }
    guard var shown = slot.access.with(&parent.current.value, key, { HeapValue($0) }) else {
      return ViewNode(in: branch, key: key) { view, root in
        if slot.access.with(&parent.current.value, key, { _ in }) != nil { view.end(in: root) }
      }
    }
    var isLate = false
    let hold = slot.kind == .always ? nil : holdChild(of: scope, shown: &shown, isLate: &isLate)
    let own = Snapshots(shown)
    let child = ViewNode(in: branch, key: key, snapshots: own, hold: hold) { view, root in
      guard hold?.hasNoChild != true else { return }
      let new = slot.access.with(&parent.current.value, key) {
        own.differ(from: &$0, in: view) ? HeapValue($0) : nil
      }
      if case let new?? = new { own.show(new, in: view, root) }
    }
    if isLate, !view.isClosed { root.lateViews.append(child) }
    return child
  }

  /// Takes hold of the child that the snapshot shows, though the store may be some commits ahead.
  ///
  /// A branch that has followed those commits knows whether the child is still there. If none has,
  /// and no id says otherwise, the view gets the child that is there now and shows that one's state.
  /// So a view never shows one child and sends to another.
  private func holdChild<Child>(
    of scope: Scope<ActionType, Child>, shown: inout HeapValue<Child.StateType>, isLate: inout Bool
  ) -> Hold {
    var hold = Hold()
    let (slot, key, commit) = (scope.slot, scope.key, root.commit)
    connection.visit { state, parent in
      let branch = parent.branch(for: slot)
      let isReplaced =
        parent.tree.commit == commit ? false : branch.hasArrival(at: key, after: commit)
      slot.visit(key, in: &state, branch) { current, node in
        guard isReplaced.map(!) ?? slot.idTest(of: &shown.value).matches(&current) else { return }
        if isReplaced == nil { (shown, isLate) = (HeapValue(current), true) }
        hold = Hold(node: node)
      }
    }
    isLate = isLate || hold.hasNoChild
    return hold
  }

  /// Has the store follow the declared children, so that it knows them when a view asks late.
  func followDeclaredChildren() {
    let slots = ActionType.declaredSlots.filter { $0.kind != .always }
    guard !slots.isEmpty, view.declared.isEmpty else { return }
    connection.visit { state, node in view.declared = slots.map { $0.hold(in: &state, node) } }
  }
}
