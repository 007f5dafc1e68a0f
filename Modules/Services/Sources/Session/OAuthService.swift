import Foundation

/// Speaks OAuth 2.0 to a provider, as a public client. A refusal is thrown as an ``OAuthError``.
public protocol OAuthService: Sendable {
  /// Finds the provider's endpoints, and checks that it is the issuer that was asked for.
  func discover(_ settings: OAuthSettings) async throws -> OAuthClient

  /// Begins the device flow.
  func requestDeviceCode(as client: OAuthClient) async throws -> DeviceCode

  /// Asks once for tokens.
  ///
  /// Refuse a wrong password or a dead refresh token with the code `invalid_grant`, and a device
  /// code that the user has yet to approve with `authorization_pending`.
  func requestTokens(for grant: OAuthGrant, as client: OAuthClient) async throws -> Tokens

  /// Ends the tokens' life, if their provider offers that.
  func revoke(_ tokens: Tokens) async throws
}

/// What is offered in exchange for tokens.
@nonexhaustive
public enum OAuthGrant: Equatable, Sendable {
  /// An account's name and password.
  case password(username: String, password: String)
  /// A device code, which the user may or may not have approved yet.
  case device(code: String)
  /// A refresh token, which may be dead once it has been used.
  case refresh(token: String)
}

/// A provider's answer to the start of the device flow.
public struct DeviceCode: Sendable {
  /// The secret with which to poll, as ``OAuthGrant/device(code:)``.
  public var code: String
  /// The short code that the user types at ``address``.
  public var userCode: String
  /// The page where the user approves the sign-in.
  public var address: String
  /// An address that has the user code in it, so that there is nothing to type.
  public var completeAddress: String?
  /// How long to wait before each poll.
  public var interval: Duration = .seconds(5)
  /// How long the user has to approve.
  public var lifetime: Duration = .seconds(900)

  /// Creates a code that is polled every 5 seconds, for 15 minutes.
  public init(code: String, userCode: String, address: String) {
    (self.code, self.userCode, self.address) = (code, userCode, address)
  }
}

/// A provider's refusal. Its being down or busy is a ``ServiceError`` instead.
public struct OAuthError: Error, Equatable, CustomStringConvertible {
  /// The reply's `error`, such as `invalid_grant`.
  public let code: String
  /// The code with the provider's explanation, if it gave one.
  public let description: String

  /// Creates an error.
  public init(_ code: String, explanation: String? = nil) {
    self.code = code
    description = explanation.map { "\(code): \($0)" } ?? code
  }
}
