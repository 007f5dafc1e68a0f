import Core

/// What `explore` found.
public struct Exploration<ActionType: Action>: Sendable, CustomStringConvertible {
  /// A schedule that went wrong.
  public struct Failure: Sendable, CustomStringConvertible {
    /// The actions that the store reduced, in order.
    public let actions: [ActionType]
    /// The state after the last of them.
    public let state: ActionType.StateType
    /// Pass this to `explore` as `replaying:` to run this schedule alone.
    public let token: String
    /// What went wrong, and the story of how, step by step.
    public let description: String
  }

  /// How many schedules were run.
  public let schedules: Int
  /// Whether they were all that there are, each to its end.
  public let isExhaustive: Bool
  /// The failing schedule with the fewest actions, if any failed.
  public let failure: Failure?

  /// How much was explored, and the failure's story.
  public var description: String {
    let extent =
      isExhaustive
      ? "Ran all \(schedules) schedules." : "Ran \(schedules) schedules, which is not exhaustive."
    return "\(extent) \(failure?.description ?? "None failed.")"
  }
}
