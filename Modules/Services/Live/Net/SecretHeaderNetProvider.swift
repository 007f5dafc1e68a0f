import Foundation
import Records
import Services

/// Adds headers that hold secrets to the requests that go to the base URL's origin, and to no
/// others. If a refusal quotes one of the secrets, it is taken out.
package struct SecretHeaderNetProvider: NetService {
  private let netProvider: any NetService
  private let headers: [String: String]

  /// Wraps `netProvider`. Throws unless its base URL is HTTPS or loopback.
  package init(netProvider: any NetService, headers: [String: String]) throws {
    self.netProvider = netProvider
    self.headers = Dictionary(
      headers.map { ($0.lowercased(), $1.trimmingCharacters(in: .whitespacesAndNewlines)) }
    ) { $1 }
    try baseURL.requireSafety()
  }

  package var baseURL: URL { netProvider.baseURL }

  package func send(_ request: HTTPRequest) async throws -> HTTPResponse {
    var request = request
    if request.url.hasOrigin(of: baseURL) {
      request.headers.merge(headers) { $1 }
      request.secretHeaders.formUnion(headers.keys)
    }
    var response = try await netProvider.send(request)
    // A refusal may quote a value without the scheme before it, as in `Token KEY`.
    for value in headers.values where response.isRefusal {
      response.hide(value)
      if let space = value.lastIndex(of: " ") { response.hide(String(value[space...].dropFirst())) }
    }
    return response
  }
}

extension HTTPResponse {
  /// Whether the body's words may go into an error message. Some servers refuse with a 200.
  var isRefusal: Bool {
    status >= 400
      || body.count <= RefusalReasons.sizeLimit
        && (try? RawJSON(body, from: ""))?["error"]?.text != nil
  }

  /// Takes a secret out of a refusal, whose words go into error messages.
  mutating func hide(_ secret: String) {
    let inJSON = String(RawJSON(text: secret).description.dropFirst().dropLast())
    let spellings = secret.isEmpty ? [] : [secret, inJSON, inJSON.replacing("/", with: "\\/")]
    // JSON may escape any letter, so its texts are searched as they read.
    for value in (try? RawJSON(body, from: ""))?.scalars ?? [] {
      guard let text = value.text, spellings.contains(where: text.contains) else { continue }
      let hidden = spellings.reduce(text) { $0.replacing($1, with: "<secret>") }
      body.replace(value.data, with: RawJSON(text: hidden).data)
    }
    for spelling in spellings { body.replace(Data(spelling.utf8), with: "<secret>".utf8) }
  }
}

extension RawJSON {
  fileprivate var scalars: [RawJSON] {
    isObject || isArray ? members.flatMap(\.value.scalars) : [self]
  }
}
