/// The state of a child that reads a value which its parent owns, such as the signed-in user.
///
/// The parent stores only the child's own state. Its scope names the shared value with `sharing:`,
/// and the two are paired each time the child is looked at. So the child never sees an old value.
@dynamicMemberLookup
public struct WithShared<Own: Equatable & Sendable, Shared: Equatable & Sendable>: StateValue {
  /// The child's own state. Its fields can also be reached directly, as in `state.title`.
  public var own: Own
  /// The parent's value. Only the parent changes it.
  public let shared: Shared

  /// Pairs the two, as for a test or a preview of the child alone.
  @inlinable
  public init(_ own: Own, shared: Shared) {
    self.own = own
    self.shared = shared
  }

  /// A field of the child's own state.
  @inlinable
  public subscript<Value>(dynamicMember keyPath: KeyPath<Own, Value>) -> Value {
    own[keyPath: keyPath]
  }

  /// A field of the child's own state, edited in place.
  @inlinable
  public subscript<Value>(dynamicMember keyPath: WritableKeyPath<Own, Value>) -> Value {
    get { own[keyPath: keyPath] }
    _modify { yield &own[keyPath: keyPath] }
  }
}

extension WithShared: Identifiable where Own: Identifiable {
  /// The child's own id, so a change of the shared value does not replace the child.
  public var id: Own.ID { own.id }
}

extension Action {
  /// Applies the action to a child's own state, in place, and lets it read a value of its parent's.
  @inlinable
  public func reduce<Own, Shared>(_ own: inout Own, sharing shared: Shared)
  where StateType == WithShared<Own, Shared> {
    var state = WithShared(consume own, shared: shared)
    reduce(&state)
    own = state.own
  }

  /// The same, for a child that may be gone.
  @inlinable
  public func reduce<Own, Shared>(ifPresent own: inout Own?, sharing shared: Shared)
  where StateType == WithShared<Own, Shared> {
    guard var state = own.take().map({ WithShared($0, shared: shared) }) else { return }
    reduce(&state)
    own = state.own
  }
}

extension ViewStore {
  /// One field of a child's own state, observed apart from the others and from the shared value.
  public subscript<Own, Shared, Value: Equatable>(
    dynamicMember keyPath: KeyPath<Own, Value>
  ) -> Value where State == WithShared<Own, Shared> {
    self[(\State.own).appending(path: keyPath)]
  }
}
