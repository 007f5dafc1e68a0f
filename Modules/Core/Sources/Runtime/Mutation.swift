/// A ready action that holds a closure, for stores that want no action enum.
///
/// Middlewares see a mutation as they see any action. It cannot be recorded.
public struct Mutation<State: Equatable & Sendable>: Action, CustomStringConvertible {
  /// The mutation's name in logs: by default, the function that made it.
  public let description: String
  @usableFromInline let change: @Sendable (inout State) -> Void

  /// Wraps a change, which must keep the rules of a reducer.
  public init(name: String = #function, _ change: @escaping @Sendable (inout State) -> Void) {
    description = name
    self.change = change
  }

  /// Applies the change.
  @inlinable
  public func reduce(_ state: inout State) { change(&state) }
}

extension Store {
  /// Dispatches a change as a ``Mutation``.
  @inlinable @discardableResult
  public func commit<Value>(
    name: String = #function, _ change: @escaping @Sendable (inout Value) -> Void
  ) -> Dispatched where ActionType == Mutation<Value> {
    dispatch(action: Mutation(name: name, change))
  }

  /// Dispatches a function of the state and a payload as a ``Mutation``.
  @inlinable @discardableResult
  public func commit<Value, Payload: Sendable>(
    name: String = #function, mutation: @escaping @Sendable (inout Value, Payload) -> Void,
    payload: Payload
  ) -> Dispatched where ActionType == Mutation<Value> {
    commit(name: name) { mutation(&$0, payload) }
  }
}
