import CoreTesting
import Foundation
import Services
import TestSupport
import Testing

@testable import LiveServices

/// `[1]`, as gzip compresses it.
private let gzipped: [UInt8] = [
  31, 139, 8, 0, 0, 0, 0, 0, 2, 3, 139, 54, 140, 5, 0, 184, 50, 47, 76, 3, 0, 0, 0,
]

/// Valid replies whose body is `[1]`, and whose end the client can tell.
private let validReplies: [[UInt8]] =
  [
    "HTTP/1.1 200 OK\r\nContent-Length: 3\r\nETag: \"a\"\r\n\r\n[1]",
    "HTTP/1.1 200\r\nContent-Length:3\r\n\r\n[1]",
    "HTTP/1.0 200 OK\nContent-Length: 3\n\n[1]",
    "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\n[\r\n2;x=y\r\n1]\r\n0\r\nA: b\r\n\r\n",
    "HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\nHTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\n[1]",
  ].map { Array($0.utf8) } + [
    Array("HTTP/1.1 200 OK\r\nName: Zo".utf8) + [0xEB] + "\r\nContent-Length: 3\r\n\r\n[1]".utf8,
    Array("HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\nContent-Length: 23\r\n\r\n".utf8) + gzipped,
  ]

@Suite(.timeLimit(.minutes(3))) struct TransportTests {
  @Test(arguments: validReplies) func aValidReplyIsRead(bytes: [UInt8]) async throws {
    let response = try await LoopbackServer(replies: .bytes(bytes)).send()
    #expect(response.status == 200 && response.body == Data("[1]".utf8))
    #expect(response.headers["link"] == nil && response.headers["a"] == nil)
  }

  @Test func repeatedAndFoldedFieldsAreJoined() async throws {
    let server = try LoopbackServer(
      replies: .raw("HTTP/1.1 204 OK\r\nLink: a\r\nLINK: b;\r\n\t c\r\nEmpty:\r\n\r\n"))
    #expect(try await server.send().headers == ["link": "a, b; c", "empty": ""])
  }

  @Test(arguments: validReplies) func aCutReplyIsNeverTakenForAWholeOne(bytes: [UInt8]) async throws
  {
    let length = Shared(0)
    let server = try LoopbackServer { _ in .bytes(Array(bytes.prefix(length.value))) }
    let transport = Transport()
    for cut in bytes.indices {
      length.update { $0 = cut }
      do {
        let response = try await transport.send(HTTPRequest("GET", server.url))
        #expect(response.body == Data("[1]".utf8), "cut at \(cut)")
      } catch is ServiceError {}
    }
  }

  @Test func anAlteredReplyEndsInAReplyOrAnErrorAndTheWriteIsSentOnce() async throws {
    var random = SeededGenerator(seed: 1)
    let next = Shared<[UInt8]>([])
    let server = try LoopbackServer { _ in .bytes(next.value) }
    let transport = Transport()
    for round in 1...1000 {
      var bytes = try #require(validReplies.randomElement(using: &random))
      for _ in 0..<Int.random(in: 1...4, using: &random) {
        let start = Int.random(in: 0...bytes.count, using: &random)
        let end = min(start + Int.random(in: 0...3, using: &random), bytes.count)
        let pieces = ["", "\r\n", "\0", ":", " ", "-1", "ffffffffffffffffff"].map { Array($0.utf8) }
        let piece = (pieces + [[.random(in: 0...255, using: &random)]]).randomElement(
          using: &random)
        bytes.replaceSubrange(start..<end, with: try #require(piece))
      }
      next.update { $0 = bytes }
      do {
        let response = try await transport.send(HTTPRequest("POST", server.url, body: Data([1])))
        #expect(response.status >= 200)
      } catch is ServiceError {}
      try #require(server.requests.count == round)
    }
  }

  @Test func aFirstHeaderThatStartsWithASpaceIsHarmlessAfterAnotherReply() async throws {
    let folded = Reply.raw("HTTP/1.1 204 OK\r\n A: b\r\n\r\n")
    let server = try LoopbackServer { $0.line == "GET /" ? .keepingAlive : folded }
    let transport = Transport()
    for _ in 0..<100 {
      #expect(try await transport.send(HTTPRequest("GET", server.url)).status == 200)
      _ = try? await transport.send(HTTPRequest("POST", server.url))
    }
  }

  @Test func readsShareAConnection() async throws {
    let server = try LoopbackServer(replies: .keepingAlive)
    let transport = Transport()
    for _ in 0..<3 { _ = try await transport.send(HTTPRequest("GET", server.url)) }
    #expect(server.requests.map(\.earlierOnConnection) == [0, 1, 2])
  }

  @Test func aCancelAtAnyTimeReturnsAndRepeatsNoWrite() async throws {
    var random = SeededGenerator(seed: 2)
    let server = try LoopbackServer { $0.line.hasSuffix("0") ? .hang : .keepingAlive }
    let net = NetProvider.patient(server.url)
    for round in 0..<1000 {
      let method = Bool.random(using: &random) ? "GET" : "POST"
      let url = server.url.appending(path: "\(round)")
      let request = Task { try await net.send(HTTPRequest(method, url)) }
      try await Task.sleep(for: .microseconds(Int.random(in: 0...2000, using: &random)))
      request.cancel()
      if case .failure(let error) = await request.result { #expect(error is CancellationError) }
    }
    #expect(try await net.send(HTTPRequest("GET", server.url)).status == 200)
    let writes = server.requests.map(\.line).filter { $0.hasPrefix("POST") }
    #expect(!writes.isEmpty && Set(writes).count == writes.count)
  }

  @Test(arguments: ["POST", "PUT", "PATCH", "DELETE"])
  func aWriteIsSentOnceWhenAKeptConnectionDrops(method: String) async throws {
    let server = try LoopbackServer { $0.line.hasPrefix("GET") ? .keepingAlive : .raw("") }
    let net = NetProvider.patient(server.url)
    _ = try await net.send(HTTPRequest("GET", server.url))
    #expect(await failure { try await net.send(HTTPRequest(method, server.url)) }?.kind == .dropped)
    #expect(server.requests.map(\.line) == ["GET /", "\(method) /"])
  }

  @Test(arguments: [["a": "b\r\nEvil: 1"], ["a: b\r\nEvil": "1"], ["a": "b\0"]])
  func aHeaderCannotStartALine(headers: [String: String]) async throws {
    let server = try LoopbackServer(replies: .http())
    #expect(await failure { try await server.send(headers: headers) }?.kind == .failed)
    #expect(server.requests.isEmpty)
  }

  #if os(Linux)
    @Test(arguments: [
      Reply.endless("A: b\r\n", after: "HTTP/1.1 200 OK\r\n"),
      .endless("HTTP/1.1 100 Continue\r\n\r\n", after: ""),
    ])
    func endlessHeadersAreRefused(reply: Reply) async throws {
      let server = try LoopbackServer(replies: reply)
      // libcurl 8 has a limit of its own, on their number.
      let message = await failure { try await server.send() }?.description
      #expect(message?.contains(/256 KB\.$|Too many response headers/) == true)
    }
  #endif
}
