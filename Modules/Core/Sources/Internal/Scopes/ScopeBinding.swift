/// Who stands in a child's place now.
@usableFromInline
enum Occupant: Sendable {
  case sameChild
  case anotherChild
  case nobody
}

/// Ties effects to the child that made them.
@usableFromInline
struct ChildBinding<State>: Sendable {
  /// Gives the keys of the rows that have changed since it was last called.
  typealias RowChanges = (inout State) -> [AnyID]

  let place: ChildPlace
  /// Nil if the child can be neither removed nor replaced.
  let occupant: (@Sendable (inout State) -> Occupant)?
  /// For a row of a table: starts to follow that table, so that unchanged rows need no look.
  let followRows: (@Sendable (inout State) -> RowChanges)?
}
