/// How a view store reaches its store, through the scopes between them.
@MainActor
struct StoreConnection<ActionType: Action> {
  typealias State = ActionType.StateType
  /// Says, under the store's lock, whether the child that an action is meant for is still there.
  typealias Condition = (inout State) -> Bool

  let dispatch: (ActionType, Condition?) -> Dispatched
  /// Admits a box that is made from the store's state, unless a child on the way has gone.
  let admit: (@escaping (inout State) -> Box<ActionType>) -> Void

  /// The connection of a child's view store. It does nothing once `isCurrent` is false.
  func through<Child>(
    _ scope: Scope<ActionType, Child>, while isCurrent: @escaping Condition
  ) -> StoreConnection<Child> {
    let definition = scope.definition
    return StoreConnection<Child>(
      dispatch: { [dispatch] action, inner in
        guard let inner else {
          return dispatch(definition.embed(action), definition.access.isOptional ? isCurrent : nil)
        }
        return dispatch(definition.embed(action)) { state in
          isCurrent(&state) && definition.access.with(&state) { child, _ in inner(&child) } == true
        }
      },
      admit: { [admit] make in
        admit { state in
          guard isCurrent(&state) else { return .zero }
          return definition.access.with(&state) { definition.bind(make(&$0), to: &$0, stamp: $1) }
            ?? .zero
        }
      })
  }
}
