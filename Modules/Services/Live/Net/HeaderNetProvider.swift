import Foundation
import Services

/// Adds headers that are no secrets to the requests that go to the base URL's origin.
package struct HeaderNetProvider: NetService {
  private let netProvider: any NetService
  private let headers: [String: String]

  package init(netProvider: any NetService, headers: [String: String]) {
    self.netProvider = netProvider
    self.headers = Dictionary(headers.map { ($0.lowercased(), $1) }) { $1 }
  }

  package var baseURL: URL { netProvider.baseURL }

  package func send(_ request: HTTPRequest) async throws -> HTTPResponse {
    var request = request
    if request.url.hasOrigin(of: baseURL) { request.headers.merge(headers) { $1 } }
    return try await netProvider.send(request)
  }
}
