/// The scope that lifted a middleware, by which neighbours with the same one are lifted together.
@usableFromInline
struct LiftRecord<Parent: Action>: Sendable {
  @usableFromInline let scope: ObjectIdentifier
  /// Whether an action is for a child of that scope.
  @usableFromInline let takes: @Sendable (Parent) -> Bool
  @usableFromInline let child: any Sendable
  /// Lifts the children of several such neighbours as one.
  @usableFromInline let liftAll: @Sendable ([any Sendable]) -> AnyMiddleware<Parent>

  @inlinable
  init<Child>(
    scope: some ActionRoute<Parent, Child>, child: AnyMiddleware<Child>,
    lift: @escaping @Sendable (AnyMiddleware<Child>) -> AnyMiddleware<Parent>
  ) {
    (self.scope, self.child) = (ObjectIdentifier(scope), child)
    takes = { scope.takes($0) }
    liftAll = { lift(.inOrder($0.compactMap { $0 as? AnyMiddleware<Child> }[...]) ?? child) }
  }
}
