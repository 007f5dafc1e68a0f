import Foundation
import TestSupport
import Testing

/// Three pages of one user. In `shape`, LIST is the page's users, NEXT the next page's address and
/// PAGE its own number.
private func server(_ shape: String) throws -> LoopbackServer {
  try LoopbackServer { request in
    let page = request.line.firstMatch(of: /page=([0-9])/).flatMap { Int($0.1) } ?? 1
    let values = [
      "LIST": #"[{"id": \#(page)}]"#, "NEXT": page < 3 ? #""/users?page=\#(page + 1)""# : "null",
      "PAGE": "\(page)",
    ]
    return .json(values.reduce(shape) { $0.replacing($1.key, with: $1.value) })
  }
}

struct ReplyShapeTests {
  @Test(arguments: [
    #"{"count": 3, "next": NEXT, "results": LIST}"#,
    #"{"data": LIST, "links": {"next": NEXT}, "meta": {"total": 3, "links": [{"url": null}]}}"#,
    #"{"@odata.nextLink": NEXT, "value": LIST}"#,
    #"{"users": LIST, "next_page": NEXT, "count": 3}"#,
    #"{"page": PAGE, "totalPages": 3, "totalItems": 3, "items": LIST}"#,
  ])
  func everyPageIsRead(shape: String) async throws {
    let server = try server(shape)
    #expect(
      try await Tool(source: "\(server.url)").run("list --fields id") == .init(output: "1\n2\n3\n"))
    #expect(server.requests.count == 3)
  }

  @Test(arguments: [
    #""has_more": true"#, #""total": 9"#, #""nextPageToken": "x""#, #""next": "abc""#,
    #""response_metadata": {"next_cursor": "x"}"#,
  ])
  func aCutListIsNoSuccess(sign: String) async throws {
    let server = try LoopbackServer(replies: .json(#"{"members": [{"id": 1}], \#(sign)}"#))
    let tool = try Tool(source: "\(server.url)")
    let outcome = try await tool.run("list --json")
    #expect(outcome.code == 1 && outcome.output == "" && outcome.errors.contains("incomplete"))
    #expect(try await tool.run("list --limit 1").code == 0)
  }

  @Test func aSCIMEditIsOnePatchWithNoValueInAPath() async throws {
    let user =
      #"{"id": "a", "userName": "u", "title": "T", "emails": [{"value": "a@x", "type": "work"}]}"#
    let server = try LoopbackServer { request in
      request.line.hasPrefix("PATCH")
        ? .http(204)
        : .json(
          request.line.hasSuffix("/a") ? user : #"{"totalResults": 0}"#,
          headers: ["ETag": #"W/"3""#])
    }
    try await Tool(source: "\(server.url)/v2/Users").run(
      "edit a email=b]@x title= active=no department=D")
    let patch = try #require(server.requests.first { $0.line == "PATCH /v2/Users/a" })
    #expect(patch.headers["if-match"] == #"W/"3""#)
    #expect(
      patch.body.hasSuffix(
        """
        [{"op": "remove", "path": "title"}, \
        {"op": "replace", "path": "emails", "value": [{"value": "b]@x", "type": "work"}]}, \
        {"op": "add", "path": "active", "value": false}, {"op": "add", "path": \
        "urn:ietf:params:scim:schemas:extension:enterprise:2.0:User:department", "value": "D"}]}
        """), "\(patch.body)")
  }
}
