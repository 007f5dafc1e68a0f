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
    let response = try await send(HTTPRequest("GET", parts?.url ?? url)).successful()
    let reply = try RawJSON(response.body, from: url.displayName)
    guard reply["error"]?.description != "true" else { throw ServiceError(refusal: response) }
    return reply
  }
}
