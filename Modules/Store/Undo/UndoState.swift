import Core

/// How the latest undo stands. The writes themselves are in a journal, which outlasts the run.
public struct UndoState: StateValue, Codable, FeatureState {
  /// The latest undo.
  public internal(set) var result: ModelWrapper<UndoResult> = .initialize
}

/// What an undo did.
public struct UndoResult: Equatable, Codable, Sendable {
  /// The user as restored or, where an add was undone, as removed.
  public var user: UserModel
  /// What happened, for people.
  public var message: String

  /// Creates a result.
  public init(user: UserModel, message: String) {
    self.user = user
    self.message = message
  }
}
