// Children that read a value of their parent's. See ``WithShared``.
extension Scope {
  /// Names a child that is always there, and shares a value.
  @inlinable
  public init<Own, Shared>(
    state: any KeyPath<Parent.StateType, Own> & Sendable,
    sharing shared: any KeyPath<Parent.StateType, Shared> & Sendable,
    embed: @escaping @Sendable (Child) -> Parent,
    extract: (@Sendable (Parent) -> Child?)? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) where Child.StateType == WithShared<Own, Shared> {
    slot = Slot(
      ChildAccess(state).sharing(shared), ChildActions(embed, extract, dismiss: nil, file, line))
  }

  /// Names a child that comes and goes, and shares a value.
  @inlinable
  public init<Own, Shared>(
    optionalState state: any KeyPath<Parent.StateType, Own?> & Sendable,
    sharing shared: any KeyPath<Parent.StateType, Shared> & Sendable,
    embed: @escaping @Sendable (Child) -> Parent,
    extract: (@Sendable (Parent) -> Child?)? = nil, dismiss: Parent? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) where Child.StateType == WithShared<Own, Shared> {
    slot = Slot(
      ChildAccess(optional: state).sharing(shared),
      ChildActions(embed, extract, dismiss: dismiss, file, line))
  }

  /// Names a child that is one case of an optional enum, and shares a value.
  @inlinable
  public init<Enum: Equatable & Sendable, Own, Shared>(
    optionalState state: any KeyPath<Parent.StateType, Enum?> & Sendable,
    case enumCase: @escaping @Sendable (Own) -> Enum,
    sharing shared: any KeyPath<Parent.StateType, Shared> & Sendable,
    embed: @escaping @Sendable (Child) -> Parent,
    extract: (@Sendable (Parent) -> Child?)? = nil, dismiss: Parent? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) where Child.StateType == WithShared<Own, Shared> {
    slot = Slot(
      ChildAccess(optional: state).only(EnumCase(enumCase, file: file, line: line)).sharing(shared),
      ChildActions(embed, extract, dismiss: dismiss, file, line))
  }

  /// Names a child that comes and goes, and shares the row whose id it holds at `row`.
  @inlinable
  public init<Own, Row>(
    optionalState state: any KeyPath<Parent.StateType, Own?> & Sendable,
    sharing table: any KeyPath<Parent.StateType, EntityTable<Row>> & Sendable,
    row: any KeyPath<Own, Row.ID> & Sendable,
    embed: @escaping @Sendable (Child) -> Parent,
    extract: (@Sendable (Parent) -> Child?)? = nil, dismiss: Parent? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) where Child.StateType == WithShared<Own, Row?> {
    slot = Slot(
      ChildAccess(optional: state).sharing(table, row: row),
      ChildActions(embed, extract, dismiss: dismiss, file, line))
  }

  /// Names a child that is one case of an optional enum, and shares the row whose id it holds.
  @inlinable
  public init<Enum: Equatable & Sendable, Own, Row>(
    optionalState state: any KeyPath<Parent.StateType, Enum?> & Sendable,
    case enumCase: @escaping @Sendable (Own) -> Enum,
    sharing table: any KeyPath<Parent.StateType, EntityTable<Row>> & Sendable,
    row: any KeyPath<Own, Row.ID> & Sendable,
    embed: @escaping @Sendable (Child) -> Parent,
    extract: (@Sendable (Parent) -> Child?)? = nil, dismiss: Parent? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) where Child.StateType == WithShared<Own, Row?> {
    slot = Slot(
      ChildAccess(optional: state).only(EnumCase(enumCase, file: file, line: line)).sharing(
        table, row: row), ChildActions(embed, extract, dismiss: dismiss, file, line))
  }
}
