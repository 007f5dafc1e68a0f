/// Answers actions with effects.
///
/// Both methods run under the store's lock, so they only decide: the work belongs in the ``Box``
/// that they return. A middleware implements either method, or both.
public protocol Middleware<ActionType>: Sendable {
  /// The actions that this middleware sees and dispatches.
  associatedtype ActionType: Action

  /// Sees an action, and the state before its reducer.
  func run(state: ActionType.StateType, action: ActionType) -> Box<ActionType>

  /// Sees an action, and the state after its reducer.
  func didReduce(state: ActionType.StateType, action: ActionType) -> Box<ActionType>
}

extension Middleware {
  /// Does nothing.
  @inlinable
  public func run(state: ActionType.StateType, action: ActionType) -> Box<ActionType> { .zero }

  /// Does nothing.
  @inlinable
  public func didReduce(state: ActionType.StateType, action: ActionType) -> Box<ActionType> {
    .zero
  }

  /// This middleware in the form that a store's list takes.
  @inlinable
  public var asAnyMiddleware: AnyMiddleware<ActionType> {
    self as? AnyMiddleware<ActionType>
      ?? AnyMiddleware(
        before: { run(state: $0, action: $1) }, after: { didReduce(state: $0, action: $1) })
  }
}
