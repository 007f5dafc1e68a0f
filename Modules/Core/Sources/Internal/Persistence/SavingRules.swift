/// What the app told its ``Persistence``.
struct SavingRules<ActionType: Action, Slice: Codable & Equatable & Sendable>: Sendable {
  let slice: @Sendable (ActionType.StateType) -> Slice
  let migrations: [Migration]
  let delay: Duration
  let restored: @Sendable (Restored<Slice>) -> ActionType
  let failed: @Sendable (ModelError) -> ActionType
  let saved: (@Sendable (Slice) -> ActionType)?
  var isMergedByCore: Bool = true
}
