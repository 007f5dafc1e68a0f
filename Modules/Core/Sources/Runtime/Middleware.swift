/// Answers actions with effects.
///
/// Its methods run under the store's lock, so they only decide: the work belongs in the ``Box``
/// that they return. A middleware implements any of them. One that wraps another passes on all four.
///
/// Each method has a default, so one with another signature compiles and is never called. None takes
/// its state `inout`, and none is `async` or throws. A middleware that implements none is reported.
public protocol Middleware<ActionType>: Sendable {
  /// The actions that this middleware sees and dispatches.
  associatedtype ActionType: Action

  /// Sees the first state: when the store is made or, lifted by a scope, each time its child
  /// appears or is replaced.
  func didStart(state: ActionType.StateType) -> Box<ActionType>

  /// Sees an action before any `run` does, and returns it, another in its place, or nil to drop it.
  /// No middleware, reducer or recording sees an action that was dropped.
  func intercept(state: ActionType.StateType, action: ActionType) -> ActionType?

  /// Sees an action, and the state before its reducer.
  func run(state: ActionType.StateType, action: ActionType) -> Box<ActionType>

  /// Sees an action, and the state after its reducer.
  func didReduce(state: ActionType.StateType, action: ActionType) -> Box<ActionType>

  /// This middleware in the form that a store's list takes. There is no need to implement it.
  var asAnyMiddleware: AnyMiddleware<ActionType> { get }
}

extension Middleware {
  /// Does nothing.
  public func didStart(state: ActionType.StateType) -> Box<ActionType> {
    DefaultHooks.of(Self.self).insert(.didStart)
    return .zero
  }

  /// Lets the action pass.
  public func intercept(state: ActionType.StateType, action: ActionType) -> ActionType? {
    DefaultHooks.of(Self.self).insert(.intercept)
    return action
  }

  /// Does nothing.
  public func run(state: ActionType.StateType, action: ActionType) -> Box<ActionType> {
    DefaultHooks.of(Self.self).insert(.run)
    return .zero
  }

  /// Does nothing.
  public func didReduce(state: ActionType.StateType, action: ActionType) -> Box<ActionType> {
    DefaultHooks.of(Self.self).insert(.didReduce)
    return .zero
  }

  /// This middleware in the form that a store's list takes.
  @inlinable
  public var asAnyMiddleware: AnyMiddleware<ActionType> { AnyMiddleware(wrapping: self) }
}
