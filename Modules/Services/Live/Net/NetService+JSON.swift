import Foundation
import Records
import Services

extension NetService {
  /// Sends a request whose body, if any, is JSON. A secret in it is guarded as a token is: it is not
  /// sent in the clear, and a refusal does not repeat it.
  func send(_ method: String, _ url: URL, json: RawJSON?, headers: [String: String]) async throws
    -> HTTPResponse
  {
    var request = HTTPRequest(method, url, headers: headers, body: json?.data)
    let secrets = json?.secrets() ?? []
    request.hasSecretBody = !secrets.isEmpty
    if request.hasSecretBody { try url.requireSafety() }
    var response = try await send(request)
    for secret in secrets where response.isRefusal { response.hide(secret) }
    return response
  }
}
