/// How a view store reaches its store, through the scopes between them.
@MainActor
struct StoreConnection<ActionType: Action> {
  typealias Visit = (inout ActionType.StateType, Node) -> Void

  /// The nearest child on the way that can be removed. Once it has gone, nothing is dispatched.
  let child: Hold?
  let dispatch: (ActionType, Hold?) -> Dispatched
  /// Takes the store's lock, and visits the state and the node that are in this place now.
  let visit: (Visit) -> Void
}

extension StoreConnection {
  init(_ store: Store<ActionType>) {
    self.init(child: nil, dispatch: { store.dispatch($0, for: $1) }, visit: { store.withRoot($0) })
  }

  /// The connection of a child's view store.
  func through<Child>(_ scope: Scope<ActionType, Child>, _ hold: Hold?) -> StoreConnection<Child> {
    let (slot, key) = (scope.slot, scope.key)
    return StoreConnection<Child>(
      child: hold ?? child, dispatch: { [dispatch] in dispatch(slot.actions.embed(key, $0), $1) },
      visit: { [visit] body in
        visit { state, parent in
          if hold?.hasGone != true { slot.visit(key, in: &state, parent.branch(for: slot), body) }
        }
      })
  }
}

extension Slot {
  /// Calls `body` with the child at a key, if it is there. No action is under way.
  func visit(
    _ key: ChildKey?, in state: inout Parent.StateType, _ branch: Branch,
    _ body: (inout Child.StateType, Node) -> Void
  ) {
    let node = branch.node(for: key)
    access.with(&state, key) { body(&$0, node) }
    branch.follow(from: &state, isCommitted: true)
    branch.dropIfIdle(node)
  }

  @usableFromInline
  func hold(in state: inout Parent.StateType, _ parent: Node) -> Hold {
    let branch = parent.branch(for: self)
    let hold = Hold(branch: branch)
    branch.follow(from: &state, isCommitted: true)
    return hold
  }
}
