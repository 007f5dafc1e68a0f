import Foundation
import Services
import TestSupport
import Testing

@testable import LiveServices

struct ProofKeyTests {
  /// The first is the example in RFC 7636. The others end on each side of a block's padding.
  @Test(arguments: [
    ("dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk", "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM"),
    (String(repeating: "a", count: 55), "n0OQ-NMMLdkuyfCVtl4rmumwqSWlJY4kHJ8ekQ9zQxg"),
    (String(repeating: "a", count: 56), "s1Q5pKxvCUi21vnjxq8PX1kM4g8b3nCQ73lwaG7Gc4o"),
  ])
  func aChallengeIsTheDigestOfItsVerifier(verifier: String, challenge: String) {
    #expect(ProofKeys.challenge(for: verifier) == challenge)
  }

  @Test func theDeviceFlowProvesItsChallenge() async throws {
    let server = try OAuthServer()
    let oauth = OAuthProvider(netProvider: NetProvider.patient(server.url))
    let client = try await oauth.discover(OAuthSettings())
    let code = try await oauth.requestDeviceCode(as: client)
    _ = try await oauth.requestTokens(for: .device(code: code.code), as: client)
    let verifier = try #require(
      server.bodies("POST /token").first?.firstMatch(of: /code_verifier=([^&]+)/))
    let challenge = ProofKeys.challenge(for: String(verifier.1))
    #expect(
      server.bodies("POST /device") == [
        "client_id=usertool&code_challenge=\(challenge)&code_challenge_method=S256"
      ])
  }
}
