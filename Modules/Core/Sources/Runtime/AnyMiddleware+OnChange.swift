extension AnyMiddleware {
  /// Makes a middleware that answers each action that changed a value, a parent's action included.
  ///
  /// It is not called for the first value. The last value is kept by the store, for each child, so
  /// one such middleware serves any number of children and stores.
  public static func onChange<Value: Equatable & Sendable>(
    of select: @escaping @Sendable (ActionType.StateType) -> Value,
    _ answer: @escaping @Sendable (_ old: Value, _ new: Value) -> Box<ActionType>
  ) -> Self {
    var middleware = Self(before: nil)
    middleware.defaults = [.onlyDidStart]
    middleware.start = { state, _ in
      var last = select(state)
      return .watching { state in
        let value = select(state)
        return isSame(last, value) ? .zero : answer(exchange(&last, with: value), value)
      }
    }
    return middleware
  }
}
