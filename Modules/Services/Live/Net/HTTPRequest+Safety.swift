import Foundation
import Services

extension HTTPRequest {
  /// Whether the request may change something, and so must not be sent twice.
  var isWrite: Bool { !["GET", "HEAD"].contains(method) }

  /// Forms are how passwords and tokens are posted.
  var bodyHoldsSecret: Bool {
    body != nil
      && (hasSecretBody || headers["content-type"]?.hasPrefix("application/x-www-form") == true)
  }

  var holdsSecret: Bool { bodyHoldsSecret || secretHeaders.contains { headers[$0] != nil } }

  /// Throws unless this is a web request in which no text can start a line of its own.
  func validate() throws {
    guard url.isWeb else {
      throw ServiceError(.failed, "\(url.displayName) is not an http or https address.")
    }
    let isWord = { (text: String) in
      !text.isEmpty && text.utf8.allSatisfy { (0x21...0x7E).contains($0) && $0 != 0x3A }
    }
    guard isWord(method), headers.keys.allSatisfy(isWord),
      headers.values.allSatisfy({ $0.utf8.allSatisfy { $0 >= 0x20 || $0 == 0x09 } })
    else {
      throw ServiceError(
        .failed,
        "The request to \(url.displayName) was not sent: a method or a header's name must be one "
          + "word, and a header's value one line.")
    }
  }
}
