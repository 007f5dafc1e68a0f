import Foundation
import Services

extension NetService {
  /// Gets JSON from a path under the base URL. A refusal is thrown, with the server's reason.
  func askOpenMeteo(_ path: String, _ query: KeyValuePairs<String, String>) async throws -> RawJSON
  {
    let url = baseURL.appending(path: path).appending(queryItems: query.map(URLQueryItem.init))
    // URL leaves a plus sign as it is, and a server would read that as a space.
    var parts = URLComponents(url: url, resolvingAgainstBaseURL: true)
    parts?.percentEncodedQuery = url.query()?.replacing("+", with: "%2B")
    let response = try await send(HTTPRequest("GET", parts?.url ?? url))
    // This server never gets a token, so signing in is no remedy for its 401.
    var refusal: ServiceError { ServiceError(refusal: response, takesSignIn: false) }
    guard response.status < 300 else { throw refusal }
    let reply = try RawJSON(response.body, from: url.displayName)
    guard reply["error"]?.description != "true" else { throw refusal }
    return reply
  }
}
