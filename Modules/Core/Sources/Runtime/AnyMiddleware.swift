/// A middleware of any type, or one made from a closure.
public struct AnyMiddleware<ActionType: Action>: Middleware {
  // The state is `inout` only so that it is passed by address, never copied. No hook changes it.
  @usableFromInline typealias Start = @Sendable (inout ActionType.StateType) -> Box<ActionType>
  @usableFromInline
  typealias Interceptor = @Sendable (inout ActionType.StateType, inout ActionType) -> Interception
  @usableFromInline
  typealias Hook = @Sendable (inout ActionType.StateType, ActionType) -> Box<ActionType>

  @usableFromInline var start: Start?
  @usableFromInline var interceptor: Interceptor?
  @usableFromInline var before: Hook?
  @usableFromInline var after: Hook?
  /// For each middleware in this one, whether it has a `didStart`.
  @usableFromInline var startDetectors: [HookDetector] = []
  @usableFromInline var origin: LiftRecord<ActionType>?
  /// The middlewares that this one was made of, if there are several.
  @usableFromInline var parts: [AnyMiddleware] = []

  @inlinable
  init(before: Hook?) { self.before = before }

  /// Makes a middleware whose ``run(state:action:)`` is the closure.
  @inlinable
  public init(_ run: @escaping @Sendable (ActionType.StateType, ActionType) -> Box<ActionType>) {
    self.init(before: { run($0, $1) })
  }

  @inlinable
  init<Wrapped: Middleware<ActionType>>(wrapping wrapped: Wrapped) {
    let (starts, intercepts, reduces) = (HookDetector(), HookDetector(), HookDetector())
    startDetectors = [starts]
    start = { state in starts.call(of: Wrapped.self) { wrapped.didStart(state: state) } ?? .zero }
    interceptor = { state, action in
      let result = intercepts.call(of: Wrapped.self) {
        wrapped.intercept(state: state, action: action)
      }
      guard let result, !intercepts.isDefault else { return .neverIntercepts }
      guard let result else { return .dropped }
      return Interception(replacing: &action, with: result)
    }
    before = { state, action in
      var box = wrapped.run(state: state, action: action)
      box.needsDidReduce = !reduces.isDefault
      return box
    }
    after = { state, action in
      reduces.call(of: Wrapped.self) { wrapped.didReduce(state: state, action: action) } ?? .zero
    }
  }

  /// This middleware itself.
  @inlinable public var asAnyMiddleware: AnyMiddleware<ActionType> { self }

  var usesStart: Bool { startDetectors.contains(where: \.isImplemented) }
  var neverStarts: Bool { startDetectors.allSatisfy(\.isDefault) }

  /// Calls the wrapped middleware's `didStart`.
  public func didStart(state: ActionType.StateType) -> Box<ActionType> {
    start?(&HeapValue(state).value) ?? .zero
  }

  /// Calls the wrapped middleware's `intercept`.
  public func intercept(state: ActionType.StateType, action: ActionType) -> ActionType? {
    var action = action
    return interceptor?(&HeapValue(state).value, &action) == .dropped ? nil : action
  }

  /// Calls the wrapped middleware's `run`.
  public func run(state: ActionType.StateType, action: ActionType) -> Box<ActionType> {
    before?(&HeapValue(state).value, action) ?? .zero
  }

  /// Calls the wrapped middleware's `didReduce`.
  public func didReduce(state: ActionType.StateType, action: ActionType) -> Box<ActionType> {
    after?(&HeapValue(state).value, action) ?? .zero
  }
}
