/// A value that follows one store or several.
///
/// ```swift
/// let title = app.derive(\.users).combined(with: screen.derive(\.tab)) { users, tab in ... }
/// ```
///
/// It keeps its stores alive, and is safe from any thread.
public struct Derived<Value: Equatable & Sendable>: Sendable {
  fileprivate let read: @Sendable () -> Value
  fileprivate let observe: @Sendable (@escaping @Sendable (Value) -> Void) -> Subscription

  /// The current value.
  public var value: Value { read() }

  /// Calls `receive` now and at each change, as ``Store/subscribe(_:receive:)`` does.
  public func subscribe(receive: @escaping @Sendable (Value) -> Void) -> Subscription {
    let subscription = observe(receive)
    return Subscription { withExtendedLifetime(self) { subscription.cancel() } }
  }

  /// A pure function of this value and another, computed again only when one of them changes.
  public func combined<Other, Result>(
    with other: Derived<Other>, _ combine: @escaping @Sendable (Value, Other) -> Result
  ) -> Derived<Result> {
    let pair = Store<Mutation<Pair<Value, Other>>>(initState: Pair(left: value, right: other.value))
    let feeds = [
      subscribe { value in pair.commit { $0.left = value } },
      other.subscribe { value in pair.commit { $0.right = value } },
    ]
    let memo = Memo<Pair<Value, Other>, Result>(\.left, \.right, compute: combine)
    return pair.derive { state in withExtendedLifetime(feeds) { memo(state) } }
  }
}

private struct Pair<Left: Equatable & Sendable, Right: Equatable & Sendable>: StateValue {
  var left: Left
  var right: Right
}

extension Store {
  /// A value selected from the state. The selector runs under the lock.
  public func derive<Value>(_ selector: @escaping @Sendable (State) -> Value) -> Derived<Value> {
    Derived(
      read: { self.lock.withLock { selector(self.current) } },
      observe: { self.subscribe(selector, receive: $0) })
  }

  /// A value computed from the states before and after the latest commit that changed anything.
  ///
  /// At first both are the current state. `compute` runs under the lock.
  public func derive<Value>(
    fromChange compute: @escaping @Sendable (_ old: State, _ new: State) -> Value
  ) -> Derived<Value> {
    let last = Locked<(state: State, value: Value)?>(nil)
    let selector: @Sendable (State) -> Value = { state in
      last.withLock { last in
        if let last, last.state == state { return last.value }
        let value = compute(last?.state ?? state, state)
        last = (state, value)
        return value
      }
    }
    // The selector has to see every commit, also while nobody listens.
    let watch = subscribe(selector) { _ in }
    return derive { state in withExtendedLifetime(watch) { selector(state) } }
  }
}
