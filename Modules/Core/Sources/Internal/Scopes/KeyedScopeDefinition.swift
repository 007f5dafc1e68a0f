/// The contents of a ``KeyedScope``: a `ScopeDefinition` for each key, and a way to list the keys.
@usableFromInline
final class KeyedScopeDefinition<Parent: Action, Child: Action, Key: Hashable & Sendable>: Sendable
{
  /// A function that returns the keys whose child may have been added, removed or changed since its
  /// last call. The first call returns all keys.
  typealias KeyChanges = (inout Parent.StateType) -> [Key]

  @usableFromInline let extract: @Sendable (Parent) -> (Key, Child)?
  @usableFromInline let child: @Sendable (Key) -> ScopeDefinition<Parent, Child>
  /// Nil if the keys cannot be listed.
  let followKeys: (@Sendable () -> KeyChanges)?
  var name: String { "KeyedScope<\(Parent.self), \(Child.self), \(Key.self)>" }

  init(
    locate:
      @escaping @Sendable (Key) -> (
        ChildPlace, ChildAccess<Parent.StateType, Child.StateType>
      ),
    followKeys: (@Sendable () -> KeyChanges)? = nil,
    followRows: ScopeDefinition<Parent, Child>.RowFollower? = nil,
    embed: @escaping @Sendable (Key, Child) -> Parent,
    extract: @escaping @Sendable (Parent) -> (Key, Child)?,
    dismiss: (@Sendable (Key) -> Parent)?
  ) {
    // A table's row is known by its key.
    let identity = followRows == nil ? ChildIdentity<Child.StateType>() : nil
    (self.extract, self.followKeys) = (extract, followKeys)
    child = { key in
      let (place, access) = locate(key)
      return ScopeDefinition(
        place: place, access: access, embed: { embed(key, $0) },
        extract: { extract($0).flatMap { $0 == key ? $1 : nil } }, dismiss: dismiss?(key),
        identity: identity, followRows: followRows)
    }
  }
}
