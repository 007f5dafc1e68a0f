import Core

/// The errors to which an app may add advice of its own, such as the name of a command.
package enum ErrorCause: String, Sendable {
  case unknownField, unusableColumn, doubtfulPlan
  case cannotUndo
  case clientRefused
}

extension ModelError {
  /// `cause` is an ``ErrorCause``, or the cause that a service gave.
  package init(
    _ code: ErrorCode?, because cause: (some RawRepresentable<String>)?, _ message: String
  ) {
    self.init(code, message)
    self.cause = cause?.rawValue
  }

  /// The same error in other words.
  package func reworded(_ message: String) -> ModelError {
    var error = ModelError(message: message, code: code)
    error.cause = cause
    return error
  }
}
