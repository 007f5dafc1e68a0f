/// What `intercept` did with an action. When two middlewares answer, the later case in this list
/// wins.
@usableFromInline
enum Interception: Comparable {
  case passed
  case replaced
  case dropped

  /// Takes what `intercept` returned. It counts as a replacement unless it is the very same bytes.
  @inlinable
  init<ActionType>(replacing action: inout ActionType, with result: ActionType?) {
    self = result.map { haveSameBytes(action, $0) ? .passed : .replaced } ?? .dropped
    action = result ?? action
  }
}
