/// What has become of a child: it is still there, another child is in its place, or the place is
/// empty.
@usableFromInline
enum ScopeStatus: Sendable {
  case present
  case replaced
  case removed
}

/// Ties effects to the child that made them, so that the store can cancel them when it has gone.
@usableFromInline
struct ScopeBinding<State>: Sendable {
  /// A function that returns the keys of the rows that have changed since its last call.
  typealias RowChanges = (inout State) -> [AnyID]

  let place: ChildPlace
  /// Checks a later state for the child. Nil if the child can be neither removed nor replaced.
  let status: (@Sendable (inout State) -> ScopeStatus)?
  /// Set for a row of a table. It starts to track that table's changes, so that the store can skip
  /// the rows that an action left alone.
  let followRows: (@Sendable (inout State) -> RowChanges)?
}
