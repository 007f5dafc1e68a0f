import Foundation
import Services

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// One request and one reply through URLSession: no redirects, retries or deadline.
///
/// On Linux, cancelling a task from another thread as it completes deadlocks or crashes. So every
/// task is started, cancelled and finished on the delegate's serial queue.
final class Transport: Sendable {
  private let session: URLSession
  private let delegate: TransportDelegate = TransportDelegate()

  init() {
    let configuration = URLSessionConfiguration.ephemeral
    configuration.urlCache = nil
    configuration.httpCookieStorage = nil
    configuration.urlCredentialStorage = nil
    // Requests beyond this number queue, and their wait would count toward their deadline.
    configuration.httpMaximumConnectionsPerHost = 64
    let queue = OperationQueue()
    queue.maxConcurrentOperationCount = 1
    session = URLSession(configuration: configuration, delegate: delegate, delegateQueue: queue)
  }

  deinit { session.finishTasksAndInvalidate() }

  func send(_ request: HTTPRequest) async throws -> HTTPResponse {
    // This timeout is only an idle timer, and infinity crashes it. NetProvider has the deadline.
    var message = URLRequest(url: request.url, timeoutInterval: 86_400)
    message.httpMethod = request.method
    message.allHTTPHeaderFields = request.headers
    message.httpBody = request.body
    try Task.checkCancellation()
    let task = session.dataTask(with: message)
    let (replies, reply) = AsyncThrowingStream.makeStream(of: HTTPResponse.self)
    session.delegateQueue.addOperation { [delegate] in delegate.start(task, reply: reply) }
    for try await response in replies { return response }
    session.delegateQueue.addOperation { [delegate] in delegate.stop(task, CancellationError()) }
    throw CancellationError()
  }
}
