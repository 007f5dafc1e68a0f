import Core

/// What `explore` found.
public struct Exploration<ActionType: Action>: Sendable, CustomStringConvertible {
  /// A schedule that went wrong.
  public struct Failure: Sendable, CustomStringConvertible {
    /// The actions that the store reduced, in order.
    public let actions: [ActionType]
    /// The state after the last of them.
    public let state: ActionType.StateType
    /// Pass this to `explore` as `replaying:` to run this schedule alone. It names its moves,
    /// so it stays a regression test when the code has been fixed.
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

  let extent: String
  /// Sentences that say what was left out.
  let gaps: [String]

  /// How much was explored, the failure's story, and what was not explored.
  public var description: String {
    (["\(extent) \(failure?.description ?? "None failed.")"] + gaps).joined(separator: "\n")
  }

  /// Fails the test at this line, with the story, if a schedule failed.
  @discardableResult
  public func expectNoFailure(
    fileID: StaticString = #fileID, filePath: StaticString = #filePath, line: UInt = #line
  ) -> Self {
    if failure != nil { TestLine(fileID: fileID, filePath: filePath, line: line).fail(description) }
    return self
  }
}
