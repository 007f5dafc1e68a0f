import Foundation
import Synchronization

/// The PKCE verifiers (RFC 7636) of the device flows under way. Keycloak can require one, and a
/// provider that knows nothing of them ignores them.
final class ProofKeys: Sendable {
  private let verifiers: Mutex<[String: String]> = Mutex([:])

  static func makeVerifier() -> String { encode((0..<32).map { _ in .random(in: 0...255) }) }

  static func challenge(for verifier: String) -> String {
    encode(SHA256.digest(of: Array(verifier.utf8)))
  }

  subscript(deviceCode: String) -> String? {
    get { verifiers.withLock { $0[deviceCode] } }
    set { verifiers.withLock { $0[deviceCode] = newValue } }
  }

  /// Base64 for URLs, with no padding.
  private static func encode(_ bytes: [UInt8]) -> String {
    Data(bytes).base64EncodedString().replacing("+", with: "-").replacing("/", with: "_")
      .replacing("=", with: "")
  }
}
