import Foundation

/// Keeps one source's credentials where only their owner can read them: a file, or a keychain.
public protocol CredentialService: Sendable {
  /// Returns what is kept, which at first is empty.
  func read() async throws -> Credentials

  /// Lets `change` edit the credentials while every other update, in any process, waits.
  ///
  /// That is what keeps two refreshes from racing. If `change` throws, nothing is changed.
  func update<Value>(_ change: (inout Credentials) async throws -> Value) async throws -> Value
}

/// All that is kept about signing in to one source. Its coded form holds the tokens in the clear.
public struct Credentials: Equatable, Codable, Sendable {
  /// The provider that was last used. It outlasts a sign-out.
  package var settings: OAuthSettings?
  package var tokens: Tokens?

  /// Creates empty credentials.
  public init() {}
}

/// What a provider granted.
public struct Tokens: Equatable, Codable, Sendable {
  /// The bearer token that is sent with each request.
  public var access: String
  /// The token that is exchanged for new ones. Without it, the sign-in ends with ``access``.
  public var refresh: String?
  /// When ``access`` stops working, if the provider said.
  public var expiry: Date?
  /// The client that they were granted to. They are refreshed and revoked at its endpoints.
  public var client: OAuthClient
  /// Known only after a sign-in with a password.
  package var username: String?

  /// Creates tokens.
  public init(access: String, refresh: String? = nil, expiry: Date? = nil, client: OAuthClient) {
    (self.access, self.refresh, self.expiry, self.client) = (access, refresh, expiry, client)
  }

  package var isExpired: Bool { expiry.map { $0 <= Date() } ?? false }
}
