extension KeyedScope where Key == ScreenID {
  /// Names the screens of a stack that are one case of an enum.
  public init<Screen>(
    stack: any KeyPath<Parent.StateType, ScreenStack<Screen>> & Sendable,
    screen: EnumCase<Screen, Child.StateType>,
    embed: @escaping @Sendable (Key, Child) -> Parent,
    extract: @escaping @Sendable (Parent) -> (Key, Child)?,
    dismiss: (@Sendable (Key) -> Parent)? = nil
  ) {
    self.init(
      stack: stack, kind: AnyID(screen), access: { Self.access(to: $0, in: stack, screen.extract) },
      embed: embed, extract: extract, dismiss: dismiss)
  }

  /// Names the screens of a stack that are all of one type.
  public init(
    stack: any KeyPath<Parent.StateType, ScreenStack<Child.StateType>> & Sendable,
    embed: @escaping @Sendable (Key, Child) -> Parent,
    extract: @escaping @Sendable (Parent) -> (Key, Child)?,
    dismiss: (@Sendable (Key) -> Parent)? = nil
  ) {
    self.init(
      stack: stack, kind: AnyID(ObjectIdentifier(Child.self)),
      access: { Self.access(to: $0, in: stack) { $0 } }, embed: embed, extract: extract,
      dismiss: dismiss)
  }

  /// Two scopes may name two cases of one stack's screens, so `kind` gives each places of its own.
  init<Screen>(
    stack: any KeyPath<Parent.StateType, ScreenStack<Screen>> & Sendable, kind: AnyID,
    access: @escaping @Sendable (ScreenID) -> ChildAccess<Parent.StateType, Child.StateType>,
    embed: @escaping @Sendable (Key, Child) -> Parent,
    extract: @escaping @Sendable (Parent) -> (Key, Child)?,
    dismiss: (@Sendable (Key) -> Parent)?
  ) {
    definition = KeyedScopeDefinition(
      locate: { id in
        (ChildPlace(keyPath: stack, key: AnyID(ScreenKey(id: id, kind: kind))), access(id))
      },
      followKeys: {
        var known: [ScreenID] = []
        return { state in
          let earlier = exchange(&known, with: state[keyPath: stack].path)
          return known + (earlier == known ? [] : Set(earlier).subtracting(known))
        }
      }, embed: embed, extract: extract, dismiss: dismiss)
  }

  static func access<Screen, State>(
    to id: ScreenID, in stack: any KeyPath<Parent.StateType, ScreenStack<Screen>> & Sendable,
    _ find: @escaping @Sendable (Screen) -> State?
  ) -> ChildAccess<Parent.StateType, State> {
    ChildAccess { $0[keyPath: stack][id: id].flatMap(find).map(HeapValue.init) }
  }
}

private struct ScreenKey: Hashable {
  let id: ScreenID
  let kind: AnyID
}
