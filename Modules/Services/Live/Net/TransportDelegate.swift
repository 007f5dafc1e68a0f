import Foundation
import Services

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// Collects each task's reply. Whoever removes a task's entry answers it, so it is answered once.
///
/// Unchecked, because every method runs on the session's serial delegate queue.
final class TransportDelegate: NSObject, URLSessionDataDelegate, @unchecked Sendable {
  typealias Reply = AsyncThrowingStream<HTTPResponse, any Error>.Continuation

  private var pending: [Int: (reply: Reply, body: Data)] = [:]

  func start(_ task: URLSessionTask, reply: Reply) {
    pending[task.taskIdentifier] = (reply, Data())
    task.resume()
  }

  func stop(_ task: URLSessionTask, _ error: any Error) {
    guard let entry = pending.removeValue(forKey: task.taskIdentifier) else { return }
    entry.reply.finish(throwing: error)
    task.cancel()
  }

  func urlSession(_ session: URLSession, dataTask task: URLSessionDataTask, didReceive data: Data) {
    pending[task.taskIdentifier]?.body.append(data)
    let received = pending[task.taskIdentifier]?.body.count ?? 0
    if max(Int64(received), task.response?.expectedContentLength ?? 0) > SizeLimit.bytes {
      stop(task, SizeLimit.exceeded(by: "The reply from \(task.address)"))
    }
  }

  func urlSession(
    _ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?
  ) {
    guard let error else { return finish(task, with: task.response) }
    pending.removeValue(forKey: task.taskIdentifier)?.reply
      .finish(throwing: ServiceError(transport: error, address: task.address))
  }

  /// Makes a redirect the reply, since URLSession would forward credentials and drop the body.
  func urlSession(
    _ session: URLSession, task: URLSessionTask,
    willPerformHTTPRedirection response: HTTPURLResponse, newRequest request: URLRequest,
    completionHandler: @escaping @Sendable (URLRequest?) -> Void
  ) {
    #if canImport(FoundationNetworking)
      finish(task, with: response)
      task.cancel()
    #else
      completionHandler(nil)
    #endif
  }

  #if canImport(FoundationNetworking)
    /// Makes a 401 the reply, since its challenge would hang. Not on Apple platforms, where TLS
    /// trust arrives as a challenge too.
    func urlSession(
      _ session: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
      completionHandler:
        @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?)
        -> Void
    ) {
      finish(task, with: challenge.failureResponse ?? task.response)
      task.cancel()
    }
  #endif

  private func finish(_ task: URLSessionTask, with response: URLResponse?) {
    guard let (reply, body) = pending.removeValue(forKey: task.taskIdentifier) else { return }
    guard let response = response as? HTTPURLResponse, let url = task.originalRequest?.url else {
      return reply.finish(
        throwing: ServiceError(.failed, "\(task.address) did not answer in HTTP."))
    }
    let fields = response.allHeaderFields.map { ("\($0.key.base)".lowercased(), "\($0.value)") }
    let headers = Dictionary(fields) { "\($0), \($1)" }
    reply.yield(HTTPResponse(url: url, status: response.statusCode, headers: headers, body: body))
    reply.finish()
  }
}

extension URLSessionTask {
  fileprivate var address: String { originalRequest?.url?.displayName ?? "the server" }
}
