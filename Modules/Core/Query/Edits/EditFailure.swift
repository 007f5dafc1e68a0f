import Core

/// An edit that was taken back, and why. ``QueryEdits`` keeps it until the app dismisses it.
public struct EditFailure<Edit: QueryEdit>: StateValue, Identifiable {
  /// Names it for ``QueryEdits/dismiss(_:)``.
  public let id: Int
  /// Nil if it was made in an earlier run, and could not be saved or read.
  public let edit: Edit?
  /// What the server said, or an error with one of the codes in the manual.
  public let error: ModelError
}

extension ModelError {
  static let unknownOutcome: ModelError = ModelError(
    message: "The server never answered, so it may or may not have this edit. Refresh to see.",
    code: "unknown")

  static let addFailed: ModelError = ModelError(
    message: "This edit was not sent, because a row that it needs could not be added.",
    code: "dependent")

  static let keyNotReplaced: ModelError = ModelError(
    message: "This edit was not sent, because it still names a temporary id. Its type has "
      + "otherKeys, so it must implement replacing(_:with:).", code: "dependent")

  static let noAuthor: ModelError = ModelError(
    message: "This edit was not sent, because nobody was signed in, or the same action changed the "
      + "user. Sign in, and make it again.", code: "signedOut")

  static let secretWasNotSaved: ModelError = ModelError(
    message:
      "This edit held a secret, which is never saved, so it was not sent again after the app "
      + "closed. Refresh to see whether the server has it.", code: "unknown")

  static let unreadableEdit: ModelError = ModelError(
    message:
      "An edit that another version of the app saved cannot be read, so it was not sent again. "
      + "Refresh to see whether the server has it.", code: "unknown")

  static func full(limit: Int) -> ModelError {
    ModelError(
      message: "This edit was not made, because \(limit) others are waiting for the server. "
        + "Go online, and make it again once they have been sent.", code: "full")
  }
}
