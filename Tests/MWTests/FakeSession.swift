import Core
import CoreTesting
import Foundation
import MW
import Services
import Store
import TestSupport

/// A provider and a keychain in memory. With a gate, each request for tokens waits there.
struct FakeSession: OAuthService, CredentialService {
  static let issuer = URL(filePath: "/id")
  static let tokens = Tokens(
    access: "access", client: OAuthClient(id: "cli", issuer: issuer, tokenEndpoint: issuer))
  static let account = Account(issuer: issuer.issuerName)

  let stored = Shared(Credentials())
  /// How the next requests for tokens fail, before one succeeds.
  let failures: Shared<[any Error]>
  let requests = Shared<[(second: Int, grant: OAuthGrant)]>([])
  let revoked = Shared<[Tokens]>([])
  let clock = TestClock()
  var gate: Gate?

  init(failures: [any Error] = []) { self.failures = Shared(failures) }

  var middleware: AnyMiddleware<MainAction> {
    Scope.session.lift(SessionMW(oauth: self, credentials: self))
  }

  func read() -> Credentials { stored.value }

  func update<Value>(_ change: (inout Credentials) async throws -> Value) async throws -> Value {
    var credentials = stored.value
    let value = try await change(&credentials)
    stored.update { $0 = credentials }
    return value
  }

  func discover(_ settings: OAuthSettings) -> OAuthClient { Self.tokens.client }

  func requestDeviceCode(as client: OAuthClient) -> DeviceCode {
    var code = DeviceCode(code: "device", userCode: "ABCD", address: "https://id.example")
    code.lifetime = .seconds(60)
    return code
  }

  func requestTokens(for grant: OAuthGrant, as client: OAuthClient) async throws -> Tokens {
    requests.update { $0.append((Int(clock.now.offset.components.seconds), grant)) }
    try await gate?.wait("tokens")
    if let failure = failures.update({ $0.isEmpty ? nil : $0.removeFirst() }) { throw failure }
    return Self.tokens
  }

  func revoke(_ tokens: Tokens) async throws {
    try await gate?.wait("revoke")
    revoked.update { $0.append(tokens) }
  }
}
