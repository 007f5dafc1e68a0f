import Foundation
import Services

/// Adds a bearer token to the requests that go to the base URL's origin, and to no others.
public struct BearerNetProvider: NetService {
  private let netProvider: SecretHeaderNetProvider

  /// Wraps `netProvider`. Throws unless its base URL is HTTPS or loopback.
  public init(netProvider: any NetService, token: String) throws {
    let token = token.trimmingCharacters(in: .whitespacesAndNewlines)
    guard token.utf8.allSatisfy({ (0x21...0x7E).contains($0) }) else {
      throw ServiceError(
        .unauthorized, "The token must be one word of printable ASCII.")
    }
    self.netProvider = try SecretHeaderNetProvider(
      netProvider: netProvider, headers: ["authorization": "Bearer \(token)"])
  }

  public var baseURL: URL { netProvider.baseURL }

  public func send(_ request: HTTPRequest) async throws -> HTTPResponse {
    try await netProvider.send(request)
  }
}

extension URL {
  /// Throws unless a password or a token is safe on its way here.
  func requireSafety() throws {
    guard !canCarrySecrets else { return }
    throw ServiceError(
      .unauthorized,
      "A password or token is not sent unencrypted to \(displayName). Use https.")
  }
}
