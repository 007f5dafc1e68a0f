import Foundation
import Services

/// OAuth 2.0 over HTTP: the password and refresh grants (RFC 6749), the device flow (RFC 8628) and
/// revocation (RFC 7009). It sends nothing to an address that is neither HTTPS nor loopback.
public struct OAuthProvider: OAuthService {
  let netProvider: any NetService
  private let proofKeys: ProofKeys = ProofKeys()

  /// Creates a provider of tokens for the source at `netProvider`'s base URL.
  public init(netProvider: any NetService) { self.netProvider = netProvider }

  public func requestDeviceCode(as client: OAuthClient) async throws -> DeviceCode {
    guard let endpoint = client.deviceEndpoint else {
      throw ServiceError(
        because: .noDeviceFlow,
        "\(client.issuer.issuerName) names no device endpoint. "
          + "Give its address, or sign in with a password.")
    }
    let verifier = ProofKeys.makeVerifier()
    var form = [
      "code_challenge": ProofKeys.challenge(for: verifier), "code_challenge_method": "S256",
    ]
    (form["client_id"], form["scope"]) = (client.id, client.scope)
    let reply = try await post(form, to: endpoint)
      .decodeJSON(DeviceReply.self, from: endpoint.displayName)
    guard let address = reply.verificationURI ?? reply.verificationURL else {
      throw ServiceError(.failed, "\(endpoint.displayName): field \"verification_uri\" is missing")
    }
    proofKeys[reply.deviceCode] = verifier
    var code = DeviceCode(code: reply.deviceCode, userCode: reply.userCode, address: address)
    code.completeAddress = reply.verificationURIComplete
    if let interval = reply.interval?.seconds { code.interval = .seconds(max(interval, 1)) }
    if let lifetime = reply.expiresIn?.seconds { code.lifetime = .seconds(lifetime) }
    return code
  }

  public func requestTokens(for grant: OAuthGrant, as client: OAuthClient) async throws -> Tokens {
    var form =
      switch grant {
      case .password(let username, let password):
        ["grant_type": "password", "username": username, "password": password]
      case .device(let code):
        ["grant_type": "urn:ietf:params:oauth:grant-type:device_code", "device_code": code]
      case .refresh(let token):
        ["grant_type": "refresh_token", "refresh_token": token]
      }
    form["client_id"] = client.id
    if case .device(let code) = grant { form["code_verifier"] = proofKeys[code] }
    // A device code or a refresh token already carries the scope that was first asked for.
    if case .password = grant { form["scope"] = client.scope }
    let name = client.tokenEndpoint.displayName
    let reply = try await post(form, to: client.tokenEndpoint)
      .decodeJSON(TokenReply.self, from: name)
    guard reply.tokenType?.lowercased() ?? "bearer" == "bearer", !reply.accessToken.isEmpty else {
      throw ServiceError(.failed, "\(name) gave no bearer token, which is the only kind supported.")
    }
    return Tokens(
      access: reply.accessToken, refresh: reply.refreshToken ?? form["refresh_token"],
      expiry: reply.expiresIn?.seconds.map { Date() + $0 }, client: client)
  }

  public func revoke(_ tokens: Tokens) async throws {
    guard let endpoint = tokens.client.revocationEndpoint else { return }
    for case (let hint, let token?) in [
      ("refresh_token", tokens.refresh), ("access_token", tokens.access),
    ] {
      do {
        let form = ["client_id": tokens.client.id, "token": token, "token_type_hint": hint]
        _ = try await post(form, to: endpoint)
      } catch let error as OAuthError where error.code == "unsupported_token_type" {
        continue
      }
    }
  }

  /// Returns the body of a success. Providers refuse with any status, so the body decides.
  private func post(_ form: [String: String], to endpoint: URL) async throws -> Data {
    try endpoint.requireSafety()
    let response = try await netProvider.send(HTTPRequest(form: form, to: endpoint))
    let refusal = try? JSONDecoder().decode(ErrorReply.self, from: response.body)
    if response.isOutage || ["server_error", "temporarily_unavailable"].contains(refusal?.error) {
      throw ServiceError(outage: response)
    }
    if let refusal {
      // A provider may quote what it was sent.
      let secrets = ["password", "device_code", "code_verifier", "refresh_token", "token"]
        .compactMap { form[$0] }
      let hiding = { (text: String) in
        secrets.flatMap { [$0, $0.formEncoded] }.reduce(text) { $0.replacing($1, with: "<secret>") }
      }
      let isWord = refusal.error.wholeMatch(of: /[a-z_]+/) != nil
      throw OAuthError(
        isWord ? refusal.error : hiding(refusal.error),
        explanation: refusal.errorDescription.map { String(hiding($0).prefix(200)) })
    }
    guard (200..<300).contains(response.status) else {
      throw ServiceError(
        response.status == 401 ? .unauthorized : .failed, because: .settingsRefused,
        "\(endpoint.displayName) answered \(response.status). Check the sign-in settings.")
    }
    return response.body
  }
}
