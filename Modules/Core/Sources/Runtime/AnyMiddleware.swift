/// A middleware of any type, or one made from a closure.
public struct AnyMiddleware<ActionType: Action>: Middleware {
  // The state is `inout` only so that it is passed by address, never copied. No hook changes it.
  // The node is that of the child whose state it is.
  @usableFromInline
  typealias Start = @Sendable (inout ActionType.StateType, Node) -> Box<ActionType>
  @usableFromInline
  typealias Interceptor = @Sendable (inout ActionType.StateType, inout ActionType) -> Interception
  @usableFromInline
  typealias Hook = @Sendable (inout ActionType.StateType, ActionType, Node) -> Box<ActionType>

  @usableFromInline var start: Start?
  @usableFromInline var interceptor: Interceptor?
  @usableFromInline var before: Hook?
  @usableFromInline var after: Hook?
  /// For each type of middleware in this one, the hooks that it does not implement.
  @usableFromInline var defaults: [DefaultHooks] = []
  /// The slot that lifted this middleware, and the child's middleware that it was made of.
  @usableFromInline var slot: (any ChildSlot<ActionType>)?
  @usableFromInline var unlifted: (any Sendable)?
  /// The middlewares that this one was made of, if there are several.
  @usableFromInline var parts: [AnyMiddleware] = []
  /// A listener that comes to the store with its middlewares.
  @usableFromInline var listener: (any StoreListener<ActionType>)?

  @inlinable
  init(before: Hook?) { self.before = before }

  /// Makes a middleware whose ``run(state:action:)`` is the closure.
  @inlinable
  public init(_ run: @escaping @Sendable (ActionType.StateType, ActionType) -> Box<ActionType>) {
    self.init(before: { state, action, node in node.calling { run(state, action) } })
  }

  /// Makes a middleware that has only a `didStart`, so that no action calls it.
  package init(starting didStart: @escaping @Sendable (ActionType.StateType) -> Box<ActionType>) {
    defaults = [.onlyDidStart]
    start = { state, node in node.calling { didStart(state) } }
  }

  /// Makes one middleware of several, of any types, which keep their order.
  @inlinable
  public init(_ middlewares: [any Middleware<ActionType>]) {
    self = .inOrder(middlewares.map { $0.asAnyMiddleware })
  }

  @inlinable
  init(wrapping middleware: some Middleware<ActionType>) {
    let own = Wrapped(middleware)
    defaults = [own.defaults]
    start = { state, node in node.calling { own.base.didStart(state: state) } }
    interceptor = { state, action in
      if own.defaults.contains(.intercept) { return .passed }
      let result = own.base.intercept(state: state, action: action)
      return own.defaults.contains(.intercept)
        ? .passed : Interception(replacing: &action, with: result)
    }
    before = { state, action, node in
      if own.defaults.contains(.run) { return own.defaultAnswer }
      return node.calling { own.base.run(state: state, action: action) }
    }
    after = { state, action, node in
      if own.defaults.contains(.didReduce) { return .zero }
      let box = node.calling { own.base.didReduce(state: state, action: action) }
      return box.storage == nil ? own.defaultAnswer : box
    }
  }

  /// This middleware itself.
  @inlinable public var asAnyMiddleware: AnyMiddleware<ActionType> { self }

  /// Calls the wrapped middleware's `didStart`.
  public func didStart(state: ActionType.StateType) -> Box<ActionType> {
    Node.withActing(for: state) { start?(&$0, $1) } ?? .zero
  }

  /// Calls the wrapped middleware's `intercept`.
  public func intercept(state: ActionType.StateType, action: ActionType) -> ActionType? {
    var action = action
    return interceptor?(&HeapValue(state).value, &action) == .dropped ? nil : action
  }

  /// Calls the wrapped middleware's `run`.
  public func run(state: ActionType.StateType, action: ActionType) -> Box<ActionType> {
    Node.withActing(for: state) { before?(&$0, action, $1) } ?? .zero
  }

  /// Calls the wrapped middleware's `didReduce`.
  public func didReduce(state: ActionType.StateType, action: ActionType) -> Box<ActionType> {
    Node.withActing(for: state) { after?(&$0, action, $1) } ?? .zero
  }
}
