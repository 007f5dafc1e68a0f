extension KeyedScope {
  /// Names the rows of a table, each of which reads a value of its parent's.
  ///
  /// After an action, the store looks at the rows that it changed or, if it changed that value, at all.
  public init<Row: Identifiable, Shared>(
    table: any KeyPath<Parent.StateType, EntityTable<Row>> & Sendable,
    sharing shared: any KeyPath<Parent.StateType, Shared> & Sendable,
    embed: @escaping @Sendable (Key, Child) -> Parent,
    extract: @escaping @Sendable (Parent) -> (Key, Child)?,
    dismiss: (@Sendable (Key) -> Parent)? = nil
  ) where Child.StateType == WithShared<Row, Shared>, Row.ID == Key {
    let place = ChildPlace(keyPath: table.marked(sharing: shared))
    definition = KeyedScopeDefinition(
      locate: { key in
        let access = ChildAccess(Self.access(toRow: key, in: table), sharing: shared)
        return (ChildPlace(keyPath: place.keyPath, key: AnyID(key)), access)
      },
      followKeys: { Self.follow(table, from: EntityTable()) },
      followRows: { state in
        let changedRows = Self.follow(table, from: state[keyPath: table])
        var known = state[keyPath: shared]
        return { state in
          let (changed, value) = (changedRows(&state), state[keyPath: shared])
          if isSame(exchange(&known, with: value), value) { return changed.map(AnyID.init) }
          let rows = state[keyPath: table]
          return (rows.map(\.id) + changed.filter { rows[id: $0] == nil }).map(AnyID.init)
        }
      }, embed: embed, extract: extract, dismiss: dismiss)
  }

  /// Names the screens of a stack that are one case of an enum, and read a value of their parent's.
  public init<Screen, Own, Shared>(
    stack: any KeyPath<Parent.StateType, ScreenStack<Screen>> & Sendable,
    screen: EnumCase<Screen, Own>,
    sharing shared: any KeyPath<Parent.StateType, Shared> & Sendable,
    embed: @escaping @Sendable (Key, Child) -> Parent,
    extract: @escaping @Sendable (Parent) -> (Key, Child)?,
    dismiss: (@Sendable (Key) -> Parent)? = nil
  ) where Child.StateType == WithShared<Own, Shared>, Key == ScreenID {
    self.init(
      stack: stack, kind: AnyID([AnyHashable(screen), shared as AnyKeyPath]),
      access: { ChildAccess(Self.access(to: $0, in: stack, screen.extract), sharing: shared) },
      embed: embed, extract: extract, dismiss: dismiss)
  }

  /// Names the screens of a stack that are all of one type, and read a value of their parent's.
  public init<Own, Shared>(
    stack: any KeyPath<Parent.StateType, ScreenStack<Own>> & Sendable,
    sharing shared: any KeyPath<Parent.StateType, Shared> & Sendable,
    embed: @escaping @Sendable (Key, Child) -> Parent,
    extract: @escaping @Sendable (Parent) -> (Key, Child)?,
    dismiss: (@Sendable (Key) -> Parent)? = nil
  ) where Child.StateType == WithShared<Own, Shared>, Key == ScreenID {
    self.init(
      stack: stack, screen: EnumCase({ $0 }, extract: { $0 }), sharing: shared, embed: embed,
      extract: extract, dismiss: dismiss)
  }
}
