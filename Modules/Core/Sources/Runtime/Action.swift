/// Something that happened, together with the reducer that applies it to the state.
public protocol Action: Sendable {
  /// The state that this action changes.
  associatedtype StateType: Equatable & Sendable

  /// Applies the action. It runs under the store's lock, so it must be quick and pure: no I/O, no
  /// clock, no randomness and no use of any store. Time and ids arrive inside the action.
  func reduce(_ state: inout StateType)
}

extension Action {
  /// Applies the action to a child that may be gone, which makes a late action harmless.
  @inlinable
  public func reduce(ifPresent state: inout StateType?) {
    guard hasValue(&state) else { return noteAbsentChild(StateType.self) }
    editIfPresent(&state, reduce)
  }
}

/// Marks a state type. Conforming to it keeps the type usable from any thread, with no
/// `nonisolated`, in a target whose default isolation is the main actor.
public protocol StateValue: Equatable, Sendable {}

/// Marks the type of an effect's id, for the same reason as ``StateValue``.
public protocol EffectID: Hashable, Sendable {}
