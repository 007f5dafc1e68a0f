// Children that read a value of their parent's. When it changes, the store looks at each of them.
extension KeyedScope {
  /// Names the rows of a table, which share a value.
  @inlinable
  public init<Own: Identifiable, Shared>(
    table: any KeyPath<Parent.StateType, EntityTable<Own>> & Sendable,
    sharing shared: any KeyPath<Parent.StateType, Shared> & Sendable,
    embed: @escaping @Sendable (Key, Child) -> Parent,
    extract: (@Sendable (Parent) -> (Key, Child)?)? = nil,
    dismiss: (@Sendable (Key) -> Parent)? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) where Child.StateType == WithShared<Own, Shared>, Own.ID == Key {
    slot = Slot(
      ChildAccess(table: table).sharing(shared),
      ChildActions(keyed: embed, extract, dismiss: dismiss, file, line))
  }

  /// Names the values of a dictionary, which share a value.
  @inlinable
  public init<Own, Shared>(
    dictionary: any KeyPath<Parent.StateType, [Key: Own]> & Sendable,
    sharing shared: any KeyPath<Parent.StateType, Shared> & Sendable,
    embed: @escaping @Sendable (Key, Child) -> Parent,
    extract: (@Sendable (Parent) -> (Key, Child)?)? = nil,
    dismiss: (@Sendable (Key) -> Parent)? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) where Child.StateType == WithShared<Own, Shared> {
    slot = Slot(
      ChildAccess(dictionary: dictionary).sharing(shared),
      ChildActions(keyed: embed, extract, dismiss: dismiss, file, line))
  }

  /// Names the screens of a stack that are all of one type, and share a value.
  @inlinable
  public init<Own, Shared>(
    stack: any KeyPath<Parent.StateType, ScreenStack<Own>> & Sendable,
    sharing shared: any KeyPath<Parent.StateType, Shared> & Sendable,
    embed: @escaping @Sendable (Key, Child) -> Parent,
    extract: (@Sendable (Parent) -> (Key, Child)?)? = nil,
    dismiss: (@Sendable (Key) -> Parent)? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) where Child.StateType == WithShared<Own, Shared>, Key == ScreenID {
    slot = Slot(
      ChildAccess(stack: stack).sharing(shared),
      ChildActions(keyed: embed, extract, dismiss: dismiss, file, line))
  }

  /// Names the screens of a stack that are one case of an enum, and share a value.
  @inlinable
  public init<Screen, Own, Shared>(
    stack: any KeyPath<Parent.StateType, ScreenStack<Screen>> & Sendable,
    screen: @escaping @Sendable (Own) -> Screen,
    sharing shared: any KeyPath<Parent.StateType, Shared> & Sendable,
    embed: @escaping @Sendable (Key, Child) -> Parent,
    extract: (@Sendable (Parent) -> (Key, Child)?)? = nil,
    dismiss: (@Sendable (Key) -> Parent)? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) where Child.StateType == WithShared<Own, Shared>, Key == ScreenID {
    slot = Slot(
      ChildAccess(stack: stack).only(EnumCase(screen, file: file, line: line)).sharing(shared),
      ChildActions(keyed: embed, extract, dismiss: dismiss, file, line))
  }

  /// The same, for a case that has an ``EnumCase``.
  @inlinable
  public init<Screen, Own, Shared>(
    stack: any KeyPath<Parent.StateType, ScreenStack<Screen>> & Sendable,
    screen: EnumCase<Screen, Own>,
    sharing shared: any KeyPath<Parent.StateType, Shared> & Sendable,
    embed: @escaping @Sendable (Key, Child) -> Parent,
    extract: (@Sendable (Parent) -> (Key, Child)?)? = nil,
    dismiss: (@Sendable (Key) -> Parent)? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) where Child.StateType == WithShared<Own, Shared>, Key == ScreenID {
    slot = Slot(
      ChildAccess(stack: stack).only(screen).sharing(shared),
      ChildActions(keyed: embed, extract, dismiss: dismiss, file, line))
  }

  /// Names the screens of a stack, each of which shares the row whose id it holds at `row`.
  @inlinable
  public init<Own, Row>(
    stack: any KeyPath<Parent.StateType, ScreenStack<Own>> & Sendable,
    sharing table: any KeyPath<Parent.StateType, EntityTable<Row>> & Sendable,
    row: any KeyPath<Own, Row.ID> & Sendable,
    embed: @escaping @Sendable (Key, Child) -> Parent,
    extract: (@Sendable (Parent) -> (Key, Child)?)? = nil,
    dismiss: (@Sendable (Key) -> Parent)? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) where Child.StateType == WithShared<Own, Row?>, Key == ScreenID {
    slot = Slot(
      ChildAccess(stack: stack).sharing(table, row: row),
      ChildActions(keyed: embed, extract, dismiss: dismiss, file, line))
  }

  /// Names the screens that are one case of an enum, each of which shares the row whose id it holds.
  @inlinable
  public init<Screen, Own, Row>(
    stack: any KeyPath<Parent.StateType, ScreenStack<Screen>> & Sendable,
    screen: @escaping @Sendable (Own) -> Screen,
    sharing table: any KeyPath<Parent.StateType, EntityTable<Row>> & Sendable,
    row: any KeyPath<Own, Row.ID> & Sendable,
    embed: @escaping @Sendable (Key, Child) -> Parent,
    extract: (@Sendable (Parent) -> (Key, Child)?)? = nil,
    dismiss: (@Sendable (Key) -> Parent)? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) where Child.StateType == WithShared<Own, Row?>, Key == ScreenID {
    slot = Slot(
      ChildAccess(stack: stack).only(EnumCase(screen, file: file, line: line)).sharing(
        table, row: row), ChildActions(keyed: embed, extract, dismiss: dismiss, file, line))
  }
}
