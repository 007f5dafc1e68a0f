/// What `intercept` made of an action. Of two in a row, the greater stands.
@usableFromInline
enum Interception: Comparable {
  /// It passed, and every later one will, so there is no need to ask again.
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
