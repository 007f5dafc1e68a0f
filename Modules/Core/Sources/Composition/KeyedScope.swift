/// A ``Scope`` for each key: the rows of a table, or the screens of a stack.
///
/// ```swift
/// KeyedScope(state: { \.rows[id: $0] }, embed: ListAction.row) {
///   if case .row(let id, let action) = $0 { (id, action) } else { nil }
/// }
/// ```
public struct KeyedScope<Parent: Action, Child: Action, Key: Hashable & Sendable>: Sendable {
  private let scope: @Sendable (Key) -> Scope<Parent, Child>
  private let extract: @Sendable (Parent) -> (Key, Child)?

  /// Names the children.
  ///
  /// - Parameters:
  ///   - state: The key path to the child that has a key.
  ///   - embed: Wraps a child's action, with its key, in the parent's.
  ///   - extract: The reverse, or nil for another action of the parent.
  ///   - dismiss: The parent's action that removes a child. `Box.dismiss` sends it.
  public init(
    state: @escaping @Sendable (Key) -> any KeyPath<Parent.StateType, Child.StateType?> & Sendable,
    embed: @escaping @Sendable (Key, Child) -> Parent,
    extract: @escaping @Sendable (Parent) -> (Key, Child)?,
    dismiss: (@Sendable (Key) -> Parent)? = nil
  ) {
    self.extract = extract
    scope = { key in
      Scope(
        optionalState: state(key), embed: { embed(key, $0) },
        extract: { extract($0).flatMap { $0 == key ? $1 : nil } }, dismiss: dismiss?(key))
    }
  }

  /// The scope of one child.
  public subscript(key: Key) -> Scope<Parent, Child> { scope(key) }

  /// Makes a parent's middleware of a child's. Each child has its own effects and ids.
  public func lift(_ middleware: some Middleware<Child>) -> AnyMiddleware<Parent> {
    middleware.asAnyMiddleware.lifted { action in extract(action).map { (scope($0), $1) } }
  }
}
