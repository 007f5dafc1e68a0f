import Synchronization

/// What the app told its ``Persistence``.
struct SavingRules<ActionType: Action, Slice: Codable & Equatable & Sendable>: Sendable {
  let slice: @Sendable (ActionType.StateType) -> Slice
  let migrations: [Migration]
  let delay: Duration
  let restored: @Sendable (Restored<Slice>) -> ActionType
  let failed: @Sendable (ModelError) -> ActionType
  let saved: (@Sendable (Slice) -> ActionType)?
  var isMergedByCore: Bool = true
  let restoring: RestoringCount = RestoringCount()
}

/// Selects what a slice belongs to.
struct SliceKey<State>: Sendable {
  let read: @Sendable (State) -> AnyID
  /// Returns a function that says whether the key has changed since it was last asked.
  let watch: @Sendable (State) -> (ErasedState) -> Bool

  init(_ select: @escaping @Sendable (State) -> some Hashable & Sendable) {
    read = { AnyID(select($0)) }
    watch = { state in
      let seen = Watched(select(state))
      return { $0.open(as: State.self) { seen.update(select($0)) } }
    }
  }
}

/// Counts the `restored` actions that are on their way. While there is none, no action is looked at.
final class RestoringCount: Sendable {
  private let count: Atomic<Int> = Atomic(0)

  var isAny: Bool { count.load(ordering: .acquiring) > 0 }

  func add(_ step: Int) { count.add(step, ordering: .releasing) }
}
