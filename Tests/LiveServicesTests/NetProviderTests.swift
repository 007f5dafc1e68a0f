import Foundation
import Services
import TestSupport
import Testing

@testable import LiveServices

/// The error that `work` throws.
func failure(_ work: () async throws -> Any) async -> ServiceError? {
  await #expect(throws: ServiceError.self) { _ = try await work() }
}

extension NetProvider {
  /// Tests that run beside this one may keep every thread busy for longer than the usual deadline.
  static func patient(_ url: URL) -> NetProvider {
    NetProvider(baseURL: url, timeout: .seconds(120))
  }
}

extension LoopbackServer {
  func send(
    _ method: String = "GET", headers: [String: String] = [:], body: String? = nil,
    timeout: Duration = .seconds(120)
  ) async throws -> HTTPResponse {
    try await NetProvider(baseURL: url, timeout: timeout)
      .send(HTTPRequest(method, url, headers: headers, body: body.map { Data($0.utf8) }))
  }
}

@Suite(.timeLimit(.minutes(3))) struct NetProviderTests {
  @Test func aBasicChallengeIsAnOrdinaryReply() async throws {
    let server = try LoopbackServer(
      replies: .http(401, "no", headers: ["WWW-Authenticate": #"Basic realm="x""#]))
    #expect(try await server.send().status == 401)
  }

  @Test(arguments: [Reply.hang, .endless(" ", pause: 0.02)])
  func theDeadlineCoversTheWholeRequest(reply: Reply) async throws {
    let server = try LoopbackServer(replies: reply)
    let error = await failure { try await server.send(timeout: .milliseconds(300)) }
    #expect(error == ServiceError(.timedOut, "The request to \(server.url) timed out after 0.3 s."))
  }

  @Test func moreThanSixRequestsRunAtOnce() async throws {
    let arrivals = DispatchGroup()
    for _ in 0..<12 { arrivals.enter() }
    let server = try LoopbackServer { _ in
      arrivals.leave()
      arrivals.wait()
      return .http()
    }
    let net = NetProvider.patient(server.url)
    let requests = (0..<12).map { _ in Task { try await net.send(HTTPRequest("GET", server.url)) } }
    for request in requests { #expect(try await request.value.status == 200) }
  }

  @Test func aReplyOfUnknownLengthIsRefusedAtTheLimit() async throws {
    let server = try LoopbackServer(
      replies: .endless(String(repeating: " ", count: 1 << 20)))
    let error = await failure { try await server.send() }
    #expect(
      error?.description == "The reply from \(server.url) is larger than the limit of 128 MB.")
  }

  @Test func aReplyThatAnnouncesTooMuchIsRefusedAtOnce() async throws {
    let head = "HTTP/1.1 200 OK\r\nContent-Length: 999999999\r\n\r\n"
    let server = try LoopbackServer(replies: .raw(head + "["))
    #expect(await failure { try await server.send() }?.description.hasSuffix("128 MB.") == true)
  }

  @Test func aRefusedConnectionIsNamed() async throws {
    let port = try ClosedPort()
    let url = try #require(URL(string: port.address))
    let error = await failure { try await NetProvider.patient(url).send(HTTPRequest("GET", url)) }
    #expect(error?.kind == .unreachable)
    withExtendedLifetime(port) {}
  }

  @Test(arguments: [301, 307, 308])
  func aRedirectedWriteKeepsItsBodyAndCredential(status: Int) async throws {
    let server = try LoopbackServer(replies: .http(status, headers: ["Location": "/b"]), .http())
    _ = try await server.send("POST", headers: ["authorization": "secret"], body: "x")
    #expect(server.requests.map(\.line) == ["POST /", "POST /b"])
    #expect(
      server.requests.allSatisfy { $0.body == "x" && $0.headers["authorization"] == "secret" })
  }

  @Test func credentialsNeverFollowARedirectToAnotherOrigin() async throws {
    let other = try LoopbackServer(replies: .http())
    let server = try LoopbackServer(replies: .http(307, headers: ["Location": "\(other.url)"]))
    _ = try await server.send(headers: ["authorization": "secret"])
    let form = ["content-type": "application/x-www-form-urlencoded"]
    _ = await failure { try await server.send("POST", headers: form, body: "password=secret") }
    #expect(other.requests.map { $0.headers["authorization"] } == [nil])
  }

  @Test func redirectsAreBounded() async throws {
    let server = try LoopbackServer(replies: .http(302, headers: ["Location": "/"]))
    let error = await failure { try await server.send() }
    #expect(error?.description == "\(server.url) redirects more than 10 times.")
  }

  @Test func aReadIsRetriedAfterABusyServerOrACutBody() async throws {
    let cut = Reply.raw("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n[")
    let server = try LoopbackServer(replies: .http(503), cut, .raw(""), .json("[]"))
    #expect(try await server.send().body == Data("[]".utf8))
  }

  @Test(arguments: [Reply.http(503), .raw("")]) func aWriteIsNeverRetried(reply: Reply) async throws
  {
    let server = try LoopbackServer(replies: reply)
    _ = try? await server.send("POST", body: "{}")
    #expect(server.requests.count == 1)
  }

  @Test func aWaitPastTheDeadlineIsNotStarted() async throws {
    let server = try LoopbackServer(replies: .http(429, headers: ["Retry-After": "3600"]))
    #expect(try await server.send().status == 429)
    #expect(server.requests.count == 1)
  }

  @Test(arguments: [
    ("soon", [0.25, 0.5, 1]), ("7", [7, 7, 7]), ("Thu, 01 Jan 1970 00:00:09 GMT", [9, 9, 9]),
  ])
  func retriesBackOffAndObeyRetryAfter(field: String, seconds: [Double]) {
    let busy = HTTPResponse(url: URL(filePath: "/"), status: 429, headers: ["retry-after": field])
    var retry = Retry(method: "GET")
    let delays = (0..<5).compactMap { _ in
      retry.delay(after: .success(busy), now: Date(timeIntervalSince1970: 0))
    }
    #expect(delays == seconds.map { .seconds($0) })
  }

  @Test func aTokenIsRefusedWhereItWouldNotBeSafe() throws {
    for (address, token) in [("http://a.example", "t"), ("https://a.example", "t\r\nX: y")] {
      let net = NetProvider(baseURL: try #require(URL(string: address)))
      #expect(throws: ServiceError.self) { try BearerNetProvider(netProvider: net, token: token) }
    }
  }
}
