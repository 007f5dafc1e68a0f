import Foundation
import TestSupport
import Testing

private let ada = #"{"id": 1, "name": "Ada", "age": 36}"#

/// Nine pages of one user each, of which `failing` fails.
private func pagedServer(failing: Int? = nil) throws -> LoopbackServer {
  try LoopbackServer { request in
    let page = request.line.last?.wholeNumberValue ?? 1
    let link = page < 9 ? ["Link": "</users?_page=\(page + 1)>; rel=\"next\""] : [:]
    let body = #"[{"id": \#(page), "name": "\#(page % 2 == 0 ? "Zoë" : "Al")"}]"#
    return page == failing ? .http(500) : .json(body, headers: link)
  }
}

struct ServerSourceTests {
  @Test func showWithNoIdAsksForTheCurrentUser() async throws {
    let server = try LoopbackServer(replies: .json(ada))
    var tool = try Tool(source: "\(server.url)/api/")
    tool.environment["USERTOOL_TOKEN"] = "secret"
    #expect(try await tool.run("show") == .init(output: "Ada\n  id        1\n  age       36\n"))
    #expect(server.requests.map(\.line) == ["GET /api/user"])
    #expect(server.requests.first?.headers["authorization"] == "Bearer secret")
  }

  @Test func writesUseTheirMethods() async throws {
    let server = try DirectoryServer()
    let tool = try server.tool()
    #expect(
      try await tool.run("add name=Al age=3 --json").output
        == #"{"id": "1", "name": "Al", "age": 3}"# + "\n")
    #expect(try await tool.run("edit 1 age= --json").output == #"{"id": "1", "name": "Al"}"# + "\n")
    #expect(try await tool.run("delete 1 -y").output == "Deleted Al\n  id        1\n")
    #expect(
      server.writes == [
        #"POST /users{"name": "Al", "age": 3}"#, #"PATCH /users/1{"age": null}"#, "DELETE /users/1",
      ])
  }

  @Test(
    arguments: [
      (
        Reply.http(401), 4,
        " answered 401: sign-in is needed, or the token was refused. Run UserTool login."
      ),
      (.http(404), 3, " answered 404: not found."),
      (
        .http(400, #"{"error": "\u001b[2Jno"}"#), 1,
        " answered 400 (\u{FFFD}[2Jno): the request was refused."
      ),
      (.http(500, "<h1>"), 1, " answered 500: the server failed. Try again later."),
      (.http(200, "<!DOCTYPE html>"), 1, ": expected JSON, but found HTML"),
      (.json("{}"), 1, ": expected one array of users, alone or under a key, but found none."),
    ] as [(Reply, Int32, String)])
  func aBadReplyIsOneLine(reply: Reply, code: Int32, message: String) async throws {
    let server = try LoopbackServer(replies: reply)
    let outcome = try await Tool(source: "\(server.url)").run("list")
    #expect(outcome == .error(code, "\(server.url)/users\(message)"))
  }

  @Test func aFailedConnectionIsOneLine() async throws {
    let (tool, port) = (try Tool(), try ClosedPort())
    let slow = try LoopbackServer(replies: .hang)
    let cut = try LoopbackServer(replies: .raw("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n["))
    #expect(
      try await tool.run("--source \(port.address)")
        == .error(1, "Cannot connect to \(port.address)/users: connection refused. Is it running?"))
    #expect(
      try await tool.run("--source \(slow.url) --timeout 0.2")
        == .error(1, "The request to \(slow.url)/users timed out after 0.2 s."))
    #expect(
      try await tool.run("--source \(cut.url)")
        == .error(1, "The connection to \(cut.url)/users closed before the reply was complete."))
  }

  @Test func aConflictIsExplained() async throws {
    let server = try LoopbackServer {
      $0.isRead ? .json(ada, headers: ["ETag": "\"1\""]) : .http(412)
    }
    let advice = "conflict. Someone else changed it meanwhile; check and retry."
    #expect(
      try await Tool(source: "\(server.url)").run("edit 1 age=1")
        == .error(1, "\(server.url)/users/1 answered 412: \(advice)"))
  }

  @Test func aLimitCountsMatchesAndStopsFetching() async throws {
    let server = try pagedServer()
    let outcome = try await Tool(source: "\(server.url)").run("list --search ZOE --limit 2")
    #expect(outcome == .init(output: "2\tZoë\t\t\t\t\t\t\n4\tZoë\t\t\t\t\t\t\n"))
    #expect(server.requests.count == 4)
  }

  @Test func aFailureOnPageSevenIsAnErrorAndGivesNoJSON() async throws {
    let server = try pagedServer(failing: 7)
    let tool = try Tool(source: "\(server.url)")
    let expected = Tool.Outcome.error(
      1,
      "The list is incomplete, since page 7 failed. "
        + "\(server.url)/users answered 500: the server failed. Try again later.")
    #expect(try await tool.run("list --json") == expected)
    #expect(try await tool.run("list").errors == expected.errors)
  }

  @Test func aUserWhoMayBeOnAPageThatFailedIsNotCalledMissing() async throws {
    let server = try LoopbackServer {
      $0.line == "GET /users" ? .json(#"{"total": 2, "users": [\#(ada)]}"#) : .http(404)
    }
    let outcome = try await Tool(source: "\(server.url)").run("show bo@x")
    #expect(outcome.code == 1 && outcome.errors.contains("The list is incomplete"))
  }

  @Test func rowsAreShownAsTheirPagesArrive() async throws {
    let first = Reply.json("[\(ada)]", headers: ["Link": "</2>; rel=next"])
    let server = try LoopbackServer(replies: first, .hang)
    let tool = try Tool(source: "\(server.url)")
    let rows = try FileHandle(forWritingTo: URL(filePath: tool.home.write("rows", "")))
    let outcome = try await tool.run(["list", "--timeout", "120"], output: rows) { process in
      while try tool.home.read("rows").isEmpty, process.isRunning {
        try await Task.sleep(for: .milliseconds(10))
      }
      process.interrupt()
    }
    #expect(outcome.code == 130)
    #expect(try tool.home.read("rows") == "1\tAda\t36\t\t\t\t\t\n")
  }

  @Test(arguments: [
    (
      [Reply.json(#"{"error": "over quota"}"#)],
      "with an error (over quota), so the write is unconfirmed. It may have been made"
    ),
    (
      [.http(302, headers: ["Location": "/all"]), .json("[]")],
      "answered no user, so the write is unconfirmed. It may have been made"
    ),
    ([.raw("")], "The server may still have acted on it."),
  ])
  func anAddThatMayNotHaveHappenedIsNoSuccess(replies: [Reply], ending: String) async throws {
    let server = try LoopbackServer {
      $0.line == "GET /users"
        ? .json("[]") : replies[$0.line.hasPrefix("POST") ? 0 : replies.count - 1]
    }
    let outcome = try await Tool(source: "\(server.url)").run("add name=A")
    #expect(outcome.code == 1 && outcome.errors.contains(ending), "\(outcome)")
  }

  @Test(arguments: [
    #""totalElements": 9"#, #""result_info": {"total_count": 9}"#, #""isLast": false"#,
    #""meta": {"pagination": {"total": 9}}"#, #""paging": {"next": {"after": "a"}}"#,
    #""pageInfo": {"hasNextPage": true}"#,
  ])
  func anyHintOfMoreUsersFailsTheList(hint: String) async throws {
    let server = try LoopbackServer(replies: .json(#"{"users": [\#(ada)], \#(hint)}"#))
    #expect(try await Tool(source: "\(server.url)").run("list").code == 1)
  }
}
