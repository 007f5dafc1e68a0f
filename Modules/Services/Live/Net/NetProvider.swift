import Foundation
import Services

/// HTTP with a deadline, safe redirects, retries of reads, and replies of at most 128 MB.
///
/// A write is sent once. If it is answered with 302 or 303, the address named there is read, and
/// where that read fails the redirect itself is the reply.
public struct NetProvider: NetService {
  public let baseURL: URL
  private let timeout: Duration
  private let transport: Transport = Transport()

  /// Creates a provider. `timeout` covers a whole request, with its redirects and retries.
  public init(baseURL: URL, timeout: Duration = .seconds(30)) {
    self.baseURL = baseURL
    self.timeout = timeout
  }

  public func send(_ request: HTTPRequest) async throws -> HTTPResponse {
    let deadline = ContinuousClock.now + timeout
    return try await withThrowingTaskGroup { group in
      group.addTask { try await sendWithRetries(request, until: deadline) }
      group.addTask {
        try await Task.sleep(until: deadline)
        throw timedOut(request)
      }
      defer { group.cancelAll() }
      guard let response = try await group.next() else { throw CancellationError() }
      return response
    }
  }

  private func sendWithRetries(
    _ request: HTTPRequest, until deadline: ContinuousClock.Instant
  ) async throws -> HTTPResponse {
    var retry = Retry(method: request.method)
    while true {
      let outcome: Result<HTTPResponse, any Error>
      do {
        outcome = .success(try await sendFollowingRedirects(request))
      } catch {
        outcome = .failure(error)
      }
      guard let delay = retry.delay(after: outcome, now: Date()), .now + delay < deadline else {
        return try outcome.get()
      }
      try await Task.sleep(for: delay)
    }
  }

  private func sendFollowingRedirects(_ first: HTTPRequest, redirectsLeft: Int = 10) async throws
    -> HTTPResponse
  {
    var request = first
    for left in (0...redirectsLeft).reversed() {
      let response = try await sendOnce(request)
      if request.isWrite, response.redirectsToResult {
        // If the result cannot be read, return the redirect. An error would look like a refusal.
        guard let read = try? request.redirected(by: response), left > 0,
          let result = try? await sendFollowingRedirects(read, redirectsLeft: left - 1),
          result.status < 300
        else { return response }
        return result
      }
      guard let next = try request.redirected(by: response) else { return response }
      request = next
    }
    throw ServiceError(.failed, "\(first.url.displayName) redirects more than 10 times.")
  }

  private func sendOnce(_ request: HTTPRequest) async throws -> HTTPResponse {
    try request.validate()
    do {
      return try await transport.send(request)
    } catch let error as ServiceError where error.kind == .failed && request.isWrite {
      throw ServiceError(.unconfirmed, "\(error)\(caution(about: request))")
    } catch let error as ServiceError where error.kind == .dropped {
      throw ServiceError(.dropped, "\(error)\(caution(about: request))")
    }
  }

  private func timedOut(_ request: HTTPRequest) -> ServiceError {
    let seconds = String(format: "%g", timeout / .seconds(1))
    let cause = "The request to \(request.url.displayName) timed out after \(seconds) s."
    return ServiceError(.timedOut, cause + caution(about: request))
  }

  private func caution(about request: HTTPRequest) -> String {
    request.isWrite ? " The server may still have acted on it." : ""
  }
}
