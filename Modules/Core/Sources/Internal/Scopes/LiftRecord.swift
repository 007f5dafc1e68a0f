/// Records which scope lifted a middleware. Neighbours in a list that share a scope are lifted
/// again as one, so that an action looks for their child only once.
@usableFromInline
struct LiftRecord<Parent: Action>: Sendable {
  @usableFromInline let scope: ObjectIdentifier
  /// Whether an action is for a child of that scope.
  @usableFromInline let takes: @Sendable (Parent) -> Bool
  /// The middleware as it was before it was lifted.
  @usableFromInline let child: any Sendable
  /// Combines the `child` middlewares of such neighbours, and lifts the result.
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
