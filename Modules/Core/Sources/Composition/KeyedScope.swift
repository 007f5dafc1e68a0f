/// A ``Scope`` for each key: the rows of a table, the values of a dictionary, or the screens of a stack.
///
/// ```swift
/// KeyedScope(table: \.rows, embed: ListAction.row)  // case row(Row.ID, RowAction)
/// ```
///
/// In each initializer, `embed` is the parent's case that holds a key and a child's action. If it is
/// any other function, give its reverse as `extract`. `dismiss` is the parent's action that removes a
/// child, which `Box.dismiss` sends.
public struct KeyedScope<Parent: Action, Child: Action, Key: Hashable & Sendable>: Sendable {
  @usableFromInline let slot: Slot<Parent, Child>

  /// Names the rows of a table. After an action, the store looks only at the rows that it changed.
  @inlinable
  public init(
    table: any KeyPath<Parent.StateType, EntityTable<Child.StateType>> & Sendable,
    embed: @escaping @Sendable (Key, Child) -> Parent,
    extract: (@Sendable (Parent) -> (Key, Child)?)? = nil,
    dismiss: (@Sendable (Key) -> Parent)? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) where Child.StateType: Identifiable, Child.StateType.ID == Key {
    slot = Slot(
      ChildAccess(table: table), ChildActions(keyed: embed, extract, dismiss: dismiss, file, line))
  }

  /// Names the values of a dictionary. An edit copies and compares them all, so keep many in a table.
  @inlinable
  public init(
    dictionary: any KeyPath<Parent.StateType, [Key: Child.StateType]> & Sendable,
    embed: @escaping @Sendable (Key, Child) -> Parent,
    extract: (@Sendable (Parent) -> (Key, Child)?)? = nil,
    dismiss: (@Sendable (Key) -> Parent)? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) {
    slot = Slot(
      ChildAccess(dictionary: dictionary),
      ChildActions(keyed: embed, extract, dismiss: dismiss, file, line))
  }

  /// Names the screens of a stack that are all of one type.
  @inlinable
  public init(
    stack: any KeyPath<Parent.StateType, ScreenStack<Child.StateType>> & Sendable,
    embed: @escaping @Sendable (Key, Child) -> Parent,
    extract: (@Sendable (Parent) -> (Key, Child)?)? = nil,
    dismiss: (@Sendable (Key) -> Parent)? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) where Key == ScreenID {
    slot = Slot(
      ChildAccess(stack: stack), ChildActions(keyed: embed, extract, dismiss: dismiss, file, line))
  }

  /// Names the screens of a stack that are one case of an enum.
  @inlinable
  public init<Screen>(
    stack: any KeyPath<Parent.StateType, ScreenStack<Screen>> & Sendable,
    screen: @escaping @Sendable (Child.StateType) -> Screen,
    embed: @escaping @Sendable (Key, Child) -> Parent,
    extract: (@Sendable (Parent) -> (Key, Child)?)? = nil,
    dismiss: (@Sendable (Key) -> Parent)? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) where Key == ScreenID {
    slot = Slot(
      ChildAccess(stack: stack).only(EnumCase(screen, file: file, line: line)),
      ChildActions(keyed: embed, extract, dismiss: dismiss, file, line))
  }

  /// The same, for a case that has an ``EnumCase``.
  @inlinable
  public init<Screen>(
    stack: any KeyPath<Parent.StateType, ScreenStack<Screen>> & Sendable,
    screen: EnumCase<Screen, Child.StateType>,
    embed: @escaping @Sendable (Key, Child) -> Parent,
    extract: (@Sendable (Parent) -> (Key, Child)?)? = nil,
    dismiss: (@Sendable (Key) -> Parent)? = nil,
    file: StaticString = #fileID, line: UInt = #line
  ) where Key == ScreenID {
    slot = Slot(
      ChildAccess(stack: stack).only(screen),
      ChildActions(keyed: embed, extract, dismiss: dismiss, file, line))
  }

  /// The scope of one child.
  public subscript(key: Key) -> Scope<Parent, Child> { Scope(slot: slot, key: ChildKey(key)) }

  /// Makes a parent's middleware of a child's. Each child has its own effects and ids.
  @inlinable
  public func lift(_ middleware: some Middleware<Child>) -> AnyMiddleware<Parent> {
    slot.lift(slot, [middleware.asAnyMiddleware], nil)
  }
}

extension KeyedScope: AnyScope {
  var slots: Any { Slots<Parent>(all: [slot]) }
}
