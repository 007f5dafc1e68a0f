// Children that belong to something of their parent's, such as the signed-in account. Whenever the
// value at `id` changes, the child is a new one: the old one's effects are cancelled, and `didStart`
// runs again. The parent's reducer gives the new child its state.
extension Scope {
  /// Names a child that is always there, and is replaced when the parent's value at `id` changes.
  @inlinable
  public init<ID: Equatable>(
    state: any KeyPath<Parent.StateType, Child.StateType> & Sendable,
    id: any KeyPath<Parent.StateType, ID> & Sendable,
    embed: @escaping @Sendable (Child) -> Parent,
    extract: (@Sendable (Parent) -> Child?)? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) {
    slot = Slot(
      ChildAccess(state).identified(by: id), ChildActions(embed, extract, dismiss: nil, file, line))
  }

  /// The same, for a child that shares a value.
  @inlinable
  public init<Own, Shared, ID: Equatable>(
    state: any KeyPath<Parent.StateType, Own> & Sendable,
    sharing shared: any KeyPath<Parent.StateType, Shared> & Sendable,
    id: any KeyPath<Parent.StateType, ID> & Sendable,
    embed: @escaping @Sendable (Child) -> Parent,
    extract: (@Sendable (Parent) -> Child?)? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) where Child.StateType == WithShared<Own, Shared> {
    slot = Slot(
      ChildAccess(state).sharing(shared).identified(by: id),
      ChildActions(embed, extract, dismiss: nil, file, line))
  }
}
