#if canImport(CCurl)
  import Foundation
  import Services
  import Synchronization

  /// One request and one reply through libcurl: no redirects, retries or deadline.
  ///
  /// Linux's URLSession is no choice here. It repeats a write when a kept connection drops, spins
  /// while it waits, and traps on some valid replies.
  final class Transport: Sendable {
    /// Each idle connection holds descriptors, so few are kept.
    private static let idleLimit: Int = 8

    private let environment: [String: String]
    private let idle: Mutex<[CurlConnection]> = Mutex([])
    /// Whether the file of authorities alone has failed to vouch for a server.
    private let needsFolder: Atomic<Bool> = Atomic(false)

    /// `environment` may name the authorities to trust. libcurl reads the proxy variables itself.
    init(environment: [String: String] = ProcessInfo.processInfo.environment) {
      self.environment = environment
    }

    /// A cancelled caller returns at once. Its thread ends when libcurl next reports progress.
    func send(_ request: HTTPRequest) async throws -> HTTPResponse {
      try Task.checkCancellation()
      let connection = try idle.withLock { $0.popLast() } ?? CurlConnection()
      let (replies, reply) = AsyncThrowingStream.makeStream(of: HTTPResponse.self)
      let incoming = IncomingReply(from: request.url)
      reply.onTermination = { _ in incoming.abandon() }
      // libcurl blocks, which a thread of the concurrency pool must not.
      Thread.detachNewThread { [self] in
        let result = Result { try transfer(request, over: connection, into: incoming) }
        idle.withLock { if $0.count < Self.idleLimit { $0.append(connection) } }
        // A caller who gave up must hear of that, and not of the transfer that it stopped.
        if incoming.isWanted { reply.yield(with: result) }
      }
      for try await response in replies { return response }
      throw CancellationError()
    }

    private func transfer(
      _ request: HTTPRequest, over connection: CurlConnection, into reply: IncomingReply
    ) throws -> HTTPResponse {
      let withFolder = needsFolder.load(ordering: .relaxed)
      do {
        return try CurlTransfer(over: connection).perform(
          request, into: reply, in: environment, withFolder: withFolder)
      } catch let failure as CurlFailure {
        guard failure.isUnknownAuthority, !withFolder else {
          throw failure.explained(for: request.url, in: environment)
        }
        // The handshake failed, so nothing has been sent.
        needsFolder.store(true, ordering: .relaxed)
        return try transfer(request, over: connection, into: reply)
      }
    }
  }
#endif
