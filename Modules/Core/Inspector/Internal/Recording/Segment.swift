import Core

/// A stretch of a store's events, and the state from which its actions can be reduced again.
///
/// A trace keeps two: the one that it is filling, and the one before. So it keeps a state only once
/// in thousands of events, which matters because the next change then copies what it touches.
struct Segment<ActionType: Action>: Sendable {
  /// The state just before the action with that number.
  struct KeptState: Sendable {
    let action: Int
    let state: ActionType.StateType
  }

  var events: [Event] = []
  var actions: [ActionType] = []
  var kept: KeptState?

  /// The events of the effects that have not ended, among those of `earlier` and of this segment.
  func unfinishedEffects(after earlier: [Event]) -> [Event] {
    let steps = earlier + events.filter { $0.serial != nil }
    let ended = Set(steps.lazy.filter(\.endsEffect).map(\.serial))
    return steps.filter { !ended.contains($0.serial) }
  }
}
