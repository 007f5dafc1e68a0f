extension AnyMiddleware {
  /// Makes one middleware of several, of any types, which keep their order.
  @inlinable
  public init(_ middlewares: [any Middleware<ActionType>]) {
    self = .inOrder(middlewares.map { $0.asAnyMiddleware }[...]) ?? Self(before: nil)
  }
}
