extension Store {
  /// Calls `receive` with the selected value before it returns, and again whenever that changes.
  ///
  /// The selector runs under the lock at each commit. `receive` runs outside it, usually on the
  /// thread that dispatched, and may use any store. Its calls never overlap or nest: while it is
  /// busy, it skips to the latest value.
  @inlinable
  public func subscribe<Value: Equatable & Sendable>(
    _ selector: @escaping @Sendable (State) -> Value,
    receive: @escaping @Sendable (Value) -> Void
  ) -> Subscription {
    addSubscriber { state in
      let selected = SelectedValue(selector(state))
      let subscriber = Subscriber(
        needsMainActor: false, take: { selected.take() }, call: { receive(selected.delivered) })
      return ({ selected.post(selector($0)) }, subscriber)
    }
  }
}
