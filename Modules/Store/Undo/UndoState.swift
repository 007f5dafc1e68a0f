import Core
import Foundation

/// How the latest undo stands. The writes themselves are in a journal, which outlasts the run.
public struct UndoState: StateValue, Codable {
  /// The latest undo.
  public internal(set) var result: ModelWrapper<UndoResult> = .initialize
  /// What there is to undo, the latest first.
  package internal(set) var history: ModelWrapper<[UndoStep]> = .initialize

  /// Creates the state in which nothing has been undone.
  public init() {}
}

/// What one undo would reverse.
public struct UndoStep: Equatable, Codable, Sendable {
  /// What was done, such as `the edit of Ada (id 1)`.
  package let summary: String
  /// When it was done, if the journal says.
  package let date: Date?
  package let isFromThisRun: Bool
  /// The first few writes, if it is a batch.
  package var parts: [String] = []

  package init(summary: String, date: Date?, isFromThisRun: Bool) {
    (self.summary, self.date, self.isFromThisRun) = (summary, date, isFromThisRun)
  }
}

/// What an undo did.
public struct UndoResult: Equatable, Codable, Sendable {
  /// The user as restored or, where an add was undone, as removed.
  public var user: UserModel
  /// What happened, for people.
  public var message: String
  /// How many writes were reversed, if they were a batch. The user is then the first one's.
  package var count: Int?

  /// Creates a result.
  public init(user: UserModel, message: String) {
    self.user = user
    self.message = message
  }
}
