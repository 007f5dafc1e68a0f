import Core

/// A finer code, for an error to which an app may add advice of its own, such as a command's name.
package enum ErrorCause: String, Sendable {
  case unknownField, unusableColumn, noKeyColumn
  case cannotUndo
  case noProvider, noDeviceFlow, settingsRefused, clientRefused, unusableSecret

  /// The public code that it is a kind of.
  var code: ErrorCode? {
    switch self {
    case .unknownField, .unusableColumn, .noKeyColumn: .invalidInput
    case .clientRefused, .unusableSecret: .signInNeeded
    case .cannotUndo, .noProvider, .noDeviceFlow, .settingsRefused: nil
    }
  }
}

extension ModelError {
  package init(because cause: ErrorCause, _ message: String) {
    self.init(message: message, code: cause.rawValue)
  }

  package var cause: ErrorCause? { code.flatMap(ErrorCause.init) }
}
