import Foundation
import Records
import Services
import TestSupport
import Testing

@testable import LiveServices

extension UserService {
  /// The ids on each page, of at most `pages` pages.
  func ids(pages: Int = .max) async throws -> [[String?]] {
    var ids: [[String?]] = []
    try await records { page in
      ids.append(page.records.map { $0["id"]?.textOrNumber })
      return ids.count < pages
    }
    return ids
  }
}

private func users(_ server: LoopbackServer, _ suffix: String = "") throws -> UserNetProvider {
  let net = NetProvider.patient(try #require(URL(string: "\(server.url)\(suffix)")))
  return UserNetProvider(netProvider: try BearerNetProvider(netProvider: net, token: "secret"))
}

private func page(_ id: Int, next: String) -> Reply {
  .json(#"[{"id": \#(id)}]"#, headers: ["Link": "<\(next)>; rel=\"next\""])
}

struct UserNetProviderTests {
  @Test(arguments: ["/api", "/api/", "/api/users", "/api/users/"])
  func theBaseURLMayHaveAPath(path: String) async throws {
    let server = try LoopbackServer(replies: .json("{}"))
    _ = try await users(server, "\(path)?_page=1&key=k").user(id: "a/b c?")
    #expect(server.requests.map(\.line) == ["GET /api/users/a%2Fb%20c%3F?key=k"])
  }

  @Test(arguments: [
    ("<a>; rel=\"prev\", <b?x=1,2>; rel=\"next\"", "b?x=1,2"), ("<b>;REL=Next", "b"),
    ("<a>; title=\"x, ; rel=next\", <b>; rel=\"last next\"", "b"), ("<a>; rel=nextish", nil),
  ])
  func aLinkHeaderGivesTheNextPage(field: String, target: String?) throws {
    let url = try #require(URL(string: "https://a.example/"))
    let response = HTTPResponse(url: url, status: 200, headers: ["link": field])
    #expect(response.nextLink?.absoluteString == target.map { "https://a.example/\($0)" })
  }

  @Test func anEnvelopeGivesTheNextPage() async throws {
    let server = try LoopbackServer(
      replies: .json(#"{"next": 2, "data": [{"id": "a"}]}"#),
      .json(#"{"next": null, "data": [{"id": "a"}, {"id": "b"}]}"#))
    #expect(try await users(server, "?_page=1&_per_page=2").ids() == [["a"], ["b"]])
    #expect(server.requests.last?.line == "GET /users?_page=2&_per_page=2")
  }

  @Test(arguments: [page(2, next: "/users"), page(1, next: "/3"), .json(#"{"next":3,"data":[]}"#)])
  func pagingStopsOnALoopOrAPageWithNothingNew(second: Reply) async throws {
    let server = try LoopbackServer(replies: page(1, next: "/2"), second)
    #expect(try await users(server).ids().count == 2)
  }

  @Test func aLinkToTheSameListUnderAnotherNameIsFollowedWhereTheListWasRead() async throws {
    let other = try LoopbackServer(replies: .http(401))
    let headers = ["Link": "<\(other.url)/users?page=2>; rel=next", "X-Total-Count": "2"]
    let server = try LoopbackServer(
      replies: .json(#"[{"id": 1}]"#, headers: headers), .json(#"[{"id": 2}]"#))
    #expect(try await users(server).ids() == [["1"], ["2"]])
    #expect(server.requests.last?.line == "GET /users?page=2" && other.requests.isEmpty)
  }

  @Test func theTokenNeverGoesToANextLinkOnAnotherOrigin() async throws {
    let other = try LoopbackServer(replies: .json(#"[{"id": 2}]"#))
    let server = try LoopbackServer(replies: page(1, next: "\(other.url)/users"))
    #expect(try await users(server).ids() == [["1"], ["2"]])
    let sent = (server.requests + other.requests).map { $0.headers["authorization"] }
    #expect(sent == ["Bearer secret", nil])
  }

  @Test func anEditPatchesWhatChangedAndPutsWherePatchIsRefused() async throws {
    let record = #"{"id": 1, "age": 3, "n": 1.10, "address": {"city": "A", "zip": "1"}}"#
    let server = try LoopbackServer(
      replies: .json(record, headers: ["ETag": "\"v1\""]), .http(405), .http(204))
    let change = try await users(server).update(id: "1") { record in
      var record = record
      record["age"] = nil
      record["address"]?["city"] = try RawJSON(encoding: "B")
      return record
    }
    let writes = server.requests.filter { !$0.line.hasPrefix("GET") }
    let whole = #"{"id": 1, "n": 1.10, "address": {"city": "B", "zip": "1"}}"#
    #expect(writes.map(\.line) == ["PATCH /users/1", "PUT /users/1"])
    #expect(writes.map(\.body) == [#"{"age": null, "address": {"city": "B", "zip": "1"}}"#, whole])
    #expect(writes.map { $0.headers["if-match"] } == ["\"v1\"", "\"v1\""])
    #expect([change.before?.description, change.after?.description] == [record, whole])
  }

  @Test func aPasswordIsNotSentInTheClear() async throws {
    struct Recorder: NetService {
      let baseURL: URL
      let count = Shared(0)

      func send(_ request: HTTPRequest) -> HTTPResponse {
        count.update { $0 += 1 }
        return HTTPResponse(url: request.url, status: 201)
      }
    }
    let net = Recorder(baseURL: try #require(URL(string: "http://directory.example")))
    let record = try RawJSON(encoding: ["password": "s3cret"])
    let error = await failure { try await UserNetProvider(netProvider: net).add(record, at: nil) }
    #expect(error?.description.contains("Use https") == true && net.count.value == 0)
  }

  @Test func aWeakTagIsNotSent() async throws {
    let server = try LoopbackServer(replies: .json("{}", headers: ["ETag": "W/\"v1\""]))
    _ = try await users(server).update(id: "1") { _ in nil }
    #expect(server.requests.map { $0.headers["if-match"] } == [nil, nil])
  }

  @Test(arguments: ["", ".", ".."]) func anIdThatIsNoPathIsNotFound(id: String) async throws {
    let server = try LoopbackServer(replies: .json("{}"))
    #expect(
      await failure { try await users(server).update(id: id) { _ in nil } }?.kind == .notFound)
    #expect(server.requests.isEmpty)
  }

  @Test(
    .serialized, .enabled(if: sized(10) >= 10, "It is long, and has no smaller size"),
    arguments: [(0, 10_000), (32 << 20, 4)])
  func endlessPagesAreRefused(padding: Int, pages: Int) async throws {
    struct EndlessPages: NetService {
      let baseURL = URL(filePath: "/")
      let padding: Data
      let count = Shared(0)

      func send(_ request: HTTPRequest) async -> HTTPResponse {
        // Other tests' requests have deadlines, and need this thread too.
        await Task.yield()
        count.update { $0 += 1 }
        let body = #"{"next": \#(count.value + 1), "data": [{}]}"#
        return HTTPResponse(url: request.url, status: 200, body: Data(body.utf8) + padding)
      }
    }
    let net = EndlessPages(padding: Data(repeating: 0x20, count: padding))
    let error = await failure { try await UserNetProvider(netProvider: net).ids() }
    #expect(error?.description.contains("past the limit") == true && net.count.value == pages)
  }
}
