/// What `intercept` did with an action. When two middlewares answer, the later case in this list
/// wins.
@usableFromInline
enum Interception: Comparable {
  case passed
  case replaced
  case dropped

  /// Takes what `intercept` returned.
  ///
  /// A scope wraps a replacement in its parent's action. It must not do so for the very action that
  /// it passed in, because `extract` may have taken that from one that is for several children.
  @usableFromInline
  init<ActionType>(replacing action: inout ActionType, with result: ActionType?) {
    self = result.map { haveSameBytes(action, $0) ? .passed : .replaced } ?? .dropped
    action = result ?? action
  }
}
