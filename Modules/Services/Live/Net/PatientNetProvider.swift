import Foundation
import Services

/// Waits when a server answers 429, and asks again. That is safe for a write too, since it was refused.
package struct PatientNetProvider: NetService {
  private static let longestWait: Double = 300

  private let netProvider: any NetService

  package init(netProvider: any NetService) { self.netProvider = netProvider }

  package var baseURL: URL { netProvider.baseURL }

  package func send(_ request: HTTPRequest) async throws -> HTTPResponse {
    for backoff in [0.25, 0.5, 1, 2, 4, 8, 16, 32] {
      let response = try await netProvider.send(request)
      let asked = response.secondsToWait(from: Date())
      guard response.status == 429, asked <= Self.longestWait else { return response }
      try await Task.sleep(for: .seconds(max(backoff, asked)))
    }
    return try await netProvider.send(request)
  }
}
