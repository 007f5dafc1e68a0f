/// Names one child of a parent: where its state is, and how its actions travel in the parent's.
///
/// Write it once for a feature. It lifts the child's middlewares, and narrows a ``ViewStore``.
/// When a child is removed or replaced, the store cancels its effects and those of its children.
/// To be told from its replacement a child needs an identity, so make its state `Identifiable`.
public struct Scope<Parent: Action, Child: Action>: Sendable {
  @usableFromInline let definition: ScopeDefinition<Parent, Child>

  /// Names a child that is always there.
  public init(
    state: any KeyPath<Parent.StateType, Child.StateType> & Sendable,
    embed: @escaping @Sendable (Child) -> Parent,
    extract: @escaping @Sendable (Parent) -> Child?
  ) {
    definition = ScopeDefinition(
      place: ChildPlace(keyPath: state), access: ChildAccess(state), embed: embed, extract: extract)
  }

  /// Names a child that comes and goes, such as a sheet or one case of an enum.
  ///
  /// `dismiss` is the parent's action that removes the child. `Box.dismiss` sends it.
  public init(
    optionalState state: any KeyPath<Parent.StateType, Child.StateType?> & Sendable,
    embed: @escaping @Sendable (Child) -> Parent,
    extract: @escaping @Sendable (Parent) -> Child?,
    dismiss: Parent? = nil
  ) {
    definition = ScopeDefinition(
      place: ChildPlace(keyPath: state), access: ChildAccess(optional: state), embed: embed,
      extract: extract, dismiss: dismiss)
  }

  init(_ definition: ScopeDefinition<Parent, Child>) { self.definition = definition }

  /// Makes a parent's middleware of a child's. It sees the child's actions while the child is
  /// there, and the ids of its effects are the child's own.
  ///
  /// Neighbours in a list that one `Scope` value lifted find their child once, so keep the scope
  /// in a `let`.
  @inlinable
  public func lift(_ middleware: some Middleware<Child>) -> AnyMiddleware<Parent> {
    lift(erased: middleware.asAnyMiddleware)
  }

  @inlinable
  func lift(erased child: AnyMiddleware<Child>) -> AnyMiddleware<Parent> {
    var lifted = child.lifted(start: definition.starting(child), route: definition)
    lifted.origin = LiftRecord(scope: definition, child: child) { lift(erased: $0) }
    return lifted
  }

  var place: ChildPlace { definition.place }

  /// Makes a box for the child that is in `state` into one for its parent.
  func bind(_ box: Box<Child>, in state: inout Parent.StateType) -> Box<Parent> {
    definition.access.with(&state) { definition.bind(box, to: &$0, stamp: $1) } ?? .zero
  }
}
