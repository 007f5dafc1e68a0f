/// Why a service failed: a kind for programs, and one line for people.
///
/// The line names no command, flag or screen. An app adds such advice by the kind.
public struct ServiceError: Error, Equatable, CustomStringConvertible {
  /// The failures that callers tell apart.
  @nonexhaustive
  public enum Kind: Sendable {
    /// Anything that has no kind of its own.
    case failed
    /// The source holds no such record.
    case notFound
    /// The server wants a sign-in, or refused the one that it got.
    case unauthorized
    /// No connection could be made.
    case unreachable
    /// The connection ended before the reply did.
    case dropped
    /// The deadline passed.
    case timedOut
    /// The server is down or busy for now.
    case unavailable
    /// A write got an answer that says neither that it was made nor that it was refused.
    case unconfirmed

    /// Whether a write that failed in this way may have been made all the same.
    package var leavesWriteInDoubt: Bool { [.dropped, .timedOut, .unconfirmed].contains(self) }
  }

  /// What lies behind some failures of one kind.
  package enum Cause: String, Sendable {
    /// The issuer's address has no OAuth discovery document, or has another issuer's.
    case noProvider
    /// The sign-in provider names no endpoint for the device flow.
    case noDeviceFlow
    /// The sign-in provider refused a request and gave no reason, so its settings may be wrong.
    case settingsRefused
    /// Nobody is signed in, or the sign-in has expired.
    case notSignedIn
  }

  /// What kind of failure this is.
  public let kind: Kind
  /// The cause and, where there is one, the remedy.
  public let description: String

  package private(set) var cause: Cause?

  /// Creates an error.
  public init(_ kind: Kind = .failed, _ description: String) {
    self.kind = kind
    self.description = description
  }

  package init(_ kind: Kind = .failed, because cause: Cause, _ description: String) {
    self.init(kind, description)
    self.cause = cause
  }
}
