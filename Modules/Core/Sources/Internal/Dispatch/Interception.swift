/// What `intercept` did with an action. When two middlewares answer, the later case in this list
/// wins.
@usableFromInline
enum Interception: Comparable {
  /// The middleware has no `intercept`, so there is no need to ask it again.
  case neverIntercepts
  case passed
  case replaced
  case dropped

  /// An action that comes back unchanged must not be wrapped anew, since a scope may extract one
  /// child action from several of its parent's.
  @usableFromInline
  init<ActionType>(replacing action: inout ActionType, with result: ActionType) {
    let isUnchanged =
      haveSameBytes(action, result) || (action as? any Equatable)?.isEqual(to: result) == true
    self = isUnchanged ? .passed : .replaced
    action = result
  }
}
