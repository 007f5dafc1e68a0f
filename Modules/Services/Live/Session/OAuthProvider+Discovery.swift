import Foundation
import Services

extension OAuthProvider {
  public func discover(_ settings: OAuthSettings) async throws -> OAuthClient {
    // There is no use in asking for a password if its token could never be sent.
    try netProvider.baseURL.requireSafety()
    let issuer = settings.issuer ?? netProvider.baseURL.replacingPath { _ in "" }
    try issuer.requireSafety()
    let metadata = try await metadata(of: issuer)
    guard metadata.issuer.issuerName == issuer.issuerName else {
      throw ServiceError(
        because: .noProvider,
        "\(issuer.issuerName) says that its issuer is \(metadata.issuer.issuerName). "
          + "They do not match, so nothing was sent. Check the issuer's address.")
    }
    var client = OAuthClient(
      id: settings.clientID ?? "usertool", issuer: issuer, tokenEndpoint: metadata.tokenEndpoint)
    client.deviceEndpoint = settings.deviceEndpoint ?? metadata.deviceEndpoint
    client.revocationEndpoint = metadata.revocationEndpoint
    client.scope = settings.scope == "" ? nil : settings.scope
    return client
  }

  /// Reads the RFC 8414 document or, failing that, OpenID Connect's.
  private func metadata(of issuer: URL) async throws -> MetadataReply {
    var failure: any Error = ServiceError(
      because: .noProvider,
      "\(issuer.issuerName) has no OAuth discovery document. Check the issuer's address.")
    for url in [
      issuer.replacingPath { "/.well-known/oauth-authorization-server\($0)" },
      issuer.replacingPath { "\($0)/.well-known/openid-configuration" },
    ] {
      let request = HTTPRequest("GET", url, headers: ["accept": "application/json"])
      let response = try await netProvider.send(request)
      if response.isOutage { failure = ServiceError(outage: response) }
      guard response.status == 200, !response.body.isHTML else { continue }
      try response.url.requireSafety()
      do {
        return try response.body.decodeJSON(MetadataReply.self, from: url.displayName)
      } catch {
        failure = error
      }
    }
    throw failure
  }
}

extension URL {
  /// This origin with another path, made from the present one without its last slash.
  fileprivate func replacingPath(_ change: (String) -> String) -> URL {
    guard var parts = URLComponents(string: issuerName) else { return self }
    parts.percentEncodedPath = change(parts.percentEncodedPath)
    return parts.url ?? self
  }
}
