/// A ``Scope`` for each key: the rows of a table, or the screens of a stack.
///
/// ```swift
/// KeyedScope(table: \.rows, embed: ListAction.row) {
///   if case .row(let id, let action) = $0 { (id, action) } else { nil }
/// }
/// ```
///
/// In each initializer, `embed` wraps a child's action, with its key, in the parent's. `extract` is
/// the reverse, or nil for another action of the parent. `dismiss` is the parent's action that
/// removes a child, which `Box.dismiss` sends.
public struct KeyedScope<Parent: Action, Child: Action, Key: Hashable & Sendable>: Sendable {
  @usableFromInline let definition: KeyedScopeDefinition<Parent, Child, Key>

  /// Names the rows of a table. After an action, the store looks only at the rows that it changed.
  public init(
    table: any KeyPath<Parent.StateType, EntityTable<Child.StateType>> & Sendable,
    embed: @escaping @Sendable (Key, Child) -> Parent,
    extract: @escaping @Sendable (Parent) -> (Key, Child)?,
    dismiss: (@Sendable (Key) -> Parent)? = nil
  ) where Child.StateType: Identifiable, Child.StateType.ID == Key {
    definition = KeyedScopeDefinition(
      locate: { (ChildPlace(keyPath: table, key: AnyID($0)), Self.access(toRow: $0, in: table)) },
      followKeys: { Self.follow(table, from: EntityTable()) },
      followRows: { state in
        let changes = Self.follow(table, from: state[keyPath: table])
        return { changes(&$0).map(AnyID.init) }
      }, embed: embed, extract: extract, dismiss: dismiss)
  }

  /// Names children by a key path for each key, such as `{ \.byName[$0] }`.
  ///
  /// It cannot list the keys. So `didStart` and `onChange` do not work through it, and after each
  /// action the store looks at every child that runs an effect.
  public init(
    state: @escaping @Sendable (Key) -> any KeyPath<Parent.StateType, Child.StateType?> & Sendable,
    embed: @escaping @Sendable (Key, Child) -> Parent,
    extract: @escaping @Sendable (Parent) -> (Key, Child)?,
    dismiss: (@Sendable (Key) -> Parent)? = nil
  ) {
    definition = KeyedScopeDefinition(
      locate: { key in
        let path = state(key)
        return (ChildPlace(keyPath: path), ChildAccess(optional: path))
      }, embed: embed, extract: extract, dismiss: dismiss)
  }

  /// The scope of one child.
  public subscript(key: Key) -> Scope<Parent, Child> { Scope(definition.child(key)) }

  /// Makes a parent's middleware of a child's. Each child has its own effects and ids.
  @inlinable
  public func lift(_ middleware: some Middleware<Child>) -> AnyMiddleware<Parent> {
    lift(erased: middleware.asAnyMiddleware)
  }

  @inlinable
  func lift(erased child: AnyMiddleware<Child>) -> AnyMiddleware<Parent> {
    var lifted = child.lifted(start: definition.starting(child), route: definition)
    lifted.before = definition.reportingMissedStart(of: child, in: lifted.before)
    lifted.origin = LiftRecord(scope: definition, child: child) { lift(erased: $0) }
    return lifted
  }

  static func access<Row: Identifiable & Sendable>(
    toRow key: Key, in table: any KeyPath<Parent.StateType, EntityTable<Row>> & Sendable
  ) -> ChildAccess<Parent.StateType, Row> where Row.ID == Key {
    ChildAccess { $0[keyPath: table][id: key].map(HeapValue.init) }
  }

  /// Gives the keys of the rows that have changed since the last call or, at first, since `known`.
  static func follow<Row: Identifiable & Equatable>(
    _ table: KeyPath<Parent.StateType, EntityTable<Row>>, from known: EntityTable<Row>
  ) -> (inout Parent.StateType) -> [Key] where Row.ID == Key {
    var known = known
    return { state in
      let earlier = exchange(&known, with: state[keyPath: table])
      return known.changedIDs(since: earlier)
    }
  }
}
