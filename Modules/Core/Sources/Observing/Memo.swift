/// A selector that computes its value again only when one of its inputs has changed.
///
/// ```swift
/// let visible = Memo<ListState, [User]>(\.users, \.query) { users, query in users.matching(query) }
/// visible(store.state)
/// ```
///
/// It remembers one set of inputs, so give each store, or each row, a memo of its own.
public struct Memo<State, Value: Sendable>: Sendable {
  private let select: @Sendable (State) -> Value

  /// Makes a selector from the selectors of its inputs, and a pure function of those inputs.
  public init<each Input: Equatable & Sendable>(
    _ inputs: repeat any KeyPath<State, each Input> & Sendable,
    compute: @escaping @Sendable (repeat each Input) -> Value
  ) {
    let cache = Locked<(inputs: [any Equatable], value: Value)?>(nil)
    select = { state in
      var current: [any Equatable] = []
      repeat current.append(state[keyPath: each inputs])
      let known = cache.withLock { $0 }
      if let known, known.inputs.elementsEqual(current, by: { $0.isSameValue(as: $1) }) {
        return known.value
      }
      let value = compute(repeat state[keyPath: each inputs])
      cache.withLock { $0 = (current, value) }
      return value
    }
  }

  /// The value for a state.
  public func callAsFunction(_ state: State) -> Value { select(state) }
}
