import Core

/// The errors that a program may want to treat differently. Others have no code.
@nonexhaustive
public enum ErrorCode: String, Sendable {
  /// What was asked for can never work, so nothing was tried.
  case invalidInput
  /// There is no such record.
  case notFound
  /// The source wants a sign-in, or refused it.
  case signInNeeded
  /// The record is no longer as it was shown, so nothing was written.
  case conflict
}

extension ModelError {
  /// Creates an error with one of the app's codes.
  public init(_ code: ErrorCode?, _ message: String) {
    self.init(message: message, code: code?.rawValue)
  }

  /// The code, if it is one of the app's.
  public var errorCode: ErrorCode? { code.flatMap(ErrorCode.init) }
}

extension ModelWrapper {
  /// Why it could not be loaded.
  package var error: ModelError? {
    if case .error(let error) = self { error } else { nil }
  }
}
