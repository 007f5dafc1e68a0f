extension AnyMiddleware {
  /// Makes a middleware that answers each action that changed a value, a parent's action included.
  ///
  /// It is not called for the first value. The last value is kept by the store, for each child, so
  /// one such middleware serves any number of children and stores.
  @inlinable
  public static func onChange<Value: Equatable & Sendable>(
    of select: @escaping @Sendable (ActionType.StateType) -> Value,
    _ answer: @escaping @Sendable (_ old: Value, _ new: Value) -> Box<ActionType>
  ) -> Self {
    var middleware = Self(before: nil)
    middleware.defaults = [.onlyDidStart]
    middleware.start = { state, _ in
      let seen = Watched(select(state))
      return .watching {
        $0.open(as: ActionType.StateType.self) { seen.update(select($0)) }
      } answer: { _ in
        answer(seen.takeEarlier(), seen.value)
      }
    }
    return middleware
  }
}
