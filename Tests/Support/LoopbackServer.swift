import Foundation

/// An HTTP server on a free loopback port. It stops when it is released.
package final class LoopbackServer: Sendable {
  /// The address, with no trailing slash.
  package let url: URL
  private let listener: Socket
  private let received: Shared<[Request]> = Shared([])

  /// Starts the server. `answer` runs on a thread of its own for each request, and may block.
  package init(_ answer: @escaping @Sendable (Request) -> Reply) throws {
    let (listener, port) = try Socket.listening()
    guard let url = URL(string: "http://127.0.0.1:\(port)") else { throw POSIXError(.EINVAL) }
    (self.listener, self.url) = (listener, url)
    Thread.detachNewThread { [received] in
      while let connection = listener.nextConnection() {
        Thread.detachNewThread {
          for earlier in 0... {
            guard var request = Request(reading: connection) else { return }
            request.earlierOnConnection = earlier
            received.update { $0.append(request) }
            let reply = answer(request)
            reply.send(connection)
            guard reply.keepsConnection else { return }
          }
        }
      }
    }
  }

  /// Starts a server that gives these replies in turn, and then repeats the last.
  package convenience init(replies: Reply...) throws {
    let queue = Shared(replies[...])
    try self.init { _ in queue.update { $0.count > 1 ? $0.removeFirst() : $0[$0.startIndex] } }
  }

  deinit { listener.stop() }

  /// The requests so far, in order.
  package var requests: [Request] { received.value }
}

/// A request as the server read it.
package struct Request: Sendable {
  /// The method and the target, as in `GET /users?_page=2`.
  package let line: String
  /// The header fields, by lowercase name.
  package let headers: [String: String]
  package let body: String
  /// How many requests its connection had carried before.
  package fileprivate(set) var earlierOnConnection: Int = 0

  package var isRead: Bool { line.hasPrefix("GET") }

  /// Whether it reads the list of users, or a page of it.
  package var isForList: Bool { line.lowercased().split(separator: "?")[0] == "get /users" }

  fileprivate init?(reading connection: Socket) {
    var data = Data()
    var end: Range<Data.Index>?
    while end == nil, connection.read(into: &data) { end = data.range(of: Data("\r\n\r\n".utf8)) }
    guard let end else { return nil }
    let lines = String(decoding: data[..<end.lowerBound], as: UTF8.self).split(separator: "\r\n")
    line = lines[0].split(separator: " ").prefix(2).joined(separator: " ")
    let fields = lines.dropFirst().map { $0.split(separator: ": ", maxSplits: 1) }
    headers = Dictionary(fields.map { ($0[0].lowercased(), $0.dropFirst().joined()) }) { $1 }
    let length = headers["content-length"].flatMap { Int($0) } ?? 0
    while data.count < end.upperBound + length, connection.read(into: &data) {}
    body = String(decoding: data[end.upperBound...], as: UTF8.self)
  }
}

/// What the server does with a request. Unless it keeps the connection, it then closes it.
package struct Reply: Sendable {
  var keepsConnection: Bool = false
  let send: @Sendable (Socket) -> Void

  /// Says nothing until the client gives up.
  package static let hang: Reply = Reply { connection in
    var ignored = Data()
    while connection.read(into: &ignored) {}
  }

  /// A whole, well-formed response.
  package static func http(
    _ status: Int = 200, _ body: String = "", headers: [String: String] = [:]
  ) -> Reply {
    let fields = headers.map { "\($0): \($1)\r\n" }.joined()
    let length = "Content-Length: \(body.utf8.count)\r\n"
    return raw("HTTP/1.1 \(status) Status\r\nConnection: close\r\n\(length)\(fields)\r\n\(body)")
  }

  package static func json(_ body: String, headers: [String: String] = [:]) -> Reply {
    http(200, body, headers: headers.merging(["Content-Type": "application/json"]) { $1 })
  }

  /// Exactly this text.
  package static func raw(_ text: String) -> Reply { bytes(Array(text.utf8)) }

  /// Exactly these bytes.
  package static func bytes(_ bytes: [UInt8]) -> Reply { Reply { $0.write(bytes) } }

  /// An empty success, after which the connection takes another request.
  package static let keepingAlive: Reply = Reply(keepsConnection: true) {
    $0.write("HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n".utf8)
  }

  /// `start`, and then `piece` again and again until the client goes or a gigabyte has been sent.
  package static func endless(
    _ piece: String, after start: String = "HTTP/1.1 200 OK\r\n\r\n", pause: TimeInterval = 0
  ) -> Reply {
    Reply { connection in
      connection.write(start.utf8)
      let bytes = Array(piece.utf8)
      for _ in 0..<(1 << 30) / bytes.count {
        guard connection.write(bytes) else { return }
        Thread.sleep(forTimeInterval: pause)
      }
    }
  }
}
