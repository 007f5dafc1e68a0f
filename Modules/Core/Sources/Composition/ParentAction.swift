/// An action whose feature has children. It declares each of them once, and Core does the rest: it
/// passes their actions to their reducers, and finds them for middlewares and views.
///
/// ```swift
/// enum TeamAction: ParentAction {
///   case owner(PersonAction)
///
///   struct Children: ChildGroup {
///     let owner = Scope(state: \.owner, embed: TeamAction.owner)
///   }
///
///   func update(_ state: inout Team) { … }
/// }
/// ```
public protocol ParentAction: Action {
  /// The state that this action changes.
  associatedtype StateType
  /// The feature's children.
  associatedtype Children: ChildGroup

  /// The parent's own reducer. For a child's action it runs after the child's, even if that child
  /// has gone. Implement this, and not ``Action/reduce(_:)``.
  func update(_ state: inout StateType)
}

/// A parent's children: a struct with one `let` for each ``Scope`` or ``KeyedScope``, and nothing else.
public protocol ChildGroup: Sendable {
  /// Makes the scopes. Core calls it once. Use ``ParentAction/children`` to get them.
  init()
}

extension ParentAction {
  /// The declared scopes, as for lifting a middleware to one place alone.
  @inlinable public static var children: Children { DeclaredChildren<Self>.shared.group }

  /// Applies the action to the child that it is for, if any, and then calls ``update(_:)``.
  @inlinable
  public func reduce(_ state: inout StateType) {
    DeclaredChildren<Self>.shared.reduce(self, &state)
    update(&state)
  }
}

extension AnyMiddleware {
  /// Makes one middleware of several features' middlewares, which keep their order.
  ///
  /// Each is lifted to every declared child of its action type, at any depth. One that has no such
  /// place is reported to the store's `onProblem`.
  @inlinable
  public init(lifting middlewares: [any Middleware]) {
    self = .inOrder(middlewares.flatMap(Placement.expand))
  }
}
