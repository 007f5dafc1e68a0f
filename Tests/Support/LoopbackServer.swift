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
          guard let request = Request(reading: connection) else { return }
          received.update { $0.append(request) }
          answer(request).send(connection)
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

/// What the server does with a connection before it closes it.
package struct Reply: Sendable {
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

  /// Exactly these bytes.
  package static func raw(_ text: String) -> Reply { Reply { $0.write(text) } }

  /// A body of no stated length: `piece` again and again, with a pause between.
  ///
  /// It ends, since URLSession on Linux cannot be cancelled while data arrives without a break.
  package static func repeating(_ piece: String, times: Int, pause: TimeInterval = 0) -> Reply {
    Reply { connection in
      connection.write("HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n")
      for _ in 0..<times {
        guard connection.write(piece) else { return }
        Thread.sleep(forTimeInterval: pause)
      }
    }
  }
}
