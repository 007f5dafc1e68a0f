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

/// A middleware of any type, or one made from a closure.
public struct AnyMiddleware<ActionType: Action>: Middleware {
  /// The state is `inout` only so that it is passed by address, never copied. No hook changes it.
  @usableFromInline
  typealias Hook = @Sendable (inout ActionType.StateType, ActionType) -> Box<ActionType>

  @usableFromInline let before: Hook
  @usableFromInline let after: Hook

  @inlinable
  init(before: @escaping Hook, after: @escaping Hook) {
    self.before = before
    self.after = after
  }

  /// Makes a middleware whose ``run(state:action:)`` is the closure.
  @inlinable
  public init(_ run: @escaping @Sendable (ActionType.StateType, ActionType) -> Box<ActionType>) {
    self.init(before: { run($0, $1) }, after: { _, _ in .zero })
  }

  /// Calls the wrapped middleware's `run`.
  public func run(state: ActionType.StateType, action: ActionType) -> Box<ActionType> {
    before(&Cell(state).value, action)
  }

  /// Calls the wrapped middleware's `didReduce`.
  public func didReduce(state: ActionType.StateType, action: ActionType) -> Box<ActionType> {
    after(&Cell(state).value, action)
  }
}
