/// Who stands in a child's place now.
@usableFromInline
enum ScopeStatus: Sendable {
  case present
  case replaced
  case removed
}

/// Ties effects to the child that made them.
@usableFromInline
struct ScopeBinding<State>: Sendable {
  /// Gives the keys of the rows that have changed since it was last called.
  typealias RowChanges = (inout State) -> [AnyID]

  let place: ChildPlace
  /// Nil if the child can be neither removed nor replaced.
  let status: (@Sendable (inout State) -> ScopeStatus)?
  /// For a row of a table: starts to follow that table, so that unchanged rows need no look.
  let followRows: (@Sendable (inout State) -> RowChanges)?
}
