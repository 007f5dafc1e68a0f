import Foundation

/// Which provider to sign in with, as far as the user has said.
public struct OAuthSettings: Equatable, Codable, Sendable {
  /// The provider's identifier. The default is the source's origin.
  public var issuer: URL?
  /// The name under which the provider knows this program. The default is `usertool`.
  public var clientID: String?
  /// Where the device flow begins. The default is what discovery finds.
  public var deviceEndpoint: URL?
  /// What to ask access to, as words with spaces between. The default is the provider's.
  public var scope: String?

  /// Creates settings.
  public init(issuer: URL? = nil, clientID: String? = nil, deviceEndpoint: URL? = nil) {
    (self.issuer, self.clientID, self.deviceEndpoint) = (issuer, clientID, deviceEndpoint)
  }

  /// These settings with their gaps filled from earlier ones, unless those were another issuer's.
  package func completed(by earlier: OAuthSettings?) -> OAuthSettings {
    guard let earlier, issuer == nil || issuer?.issuerName == earlier.issuer?.issuerName else {
      return self
    }
    var settings = earlier
    settings.clientID = clientID ?? earlier.clientID
    settings.deviceEndpoint = deviceEndpoint ?? earlier.deviceEndpoint
    settings.scope = scope ?? earlier.scope
    return settings
  }
}

/// This program as one provider knows it, with that provider's endpoints.
public struct OAuthClient: Equatable, Codable, Sendable {
  /// The name under which the provider knows this program.
  public var id: String
  /// The provider's identifier.
  public var issuer: URL
  /// Where tokens are asked for.
  public var tokenEndpoint: URL
  /// Where the device flow begins, if the provider offers it.
  public var deviceEndpoint: URL?
  /// Where tokens are revoked, if the provider offers that.
  public var revocationEndpoint: URL?
  /// What to ask access to, as words with spaces between. Nil leaves it to the provider.
  public var scope: String?

  /// Creates a client with no scope, and no other endpoints.
  public init(id: String, issuer: URL, tokenEndpoint: URL) {
    (self.id, self.issuer, self.tokenEndpoint) = (id, issuer, tokenEndpoint)
  }
}

extension URL {
  /// The form in which issuers are compared and shown: people add and drop the last slash.
  package var issuerName: String { displayName.replacing(/\/+$/, with: "") }
}
