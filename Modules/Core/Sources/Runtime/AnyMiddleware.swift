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

  /// Several middlewares as one, or nil for none. Closures that hold each other are called without
  /// the reference counting that walking an array of them would cost.
  @inlinable
  package static func inOrder(_ middlewares: ArraySlice<Self>) -> Self? {
    let half = middlewares.count / 2
    guard half > 0, let first = inOrder(middlewares.prefix(half)),
      let second = inOrder(middlewares.dropFirst(half))
    else { return middlewares.first }
    return Self(
      before: { [first = first.before, second = second.before] in first(&$0, $1) + second(&$0, $1)
      },
      after: { [first = first.after, second = second.after] in first(&$0, $1) + second(&$0, $1) })
  }
}
