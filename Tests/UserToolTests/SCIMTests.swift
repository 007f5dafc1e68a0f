import Foundation
import TestSupport
import Testing

/// A SCIM server of one user. It gives `refusal` to each write but a PUT, which it keeps.
private struct Server {
  let server: LoopbackServer
  let tool: Tool

  init(_ fields: String, refusal: Int = 422, query: String = "") throws {
    let user = Shared(#"{"id": "a", "userName": "ada", \#(fields)}"#)
    server = try LoopbackServer { request in
      if request.isForList { return .json(#"{"totalResults": 1, "Resources": [\#(user.value)]}"#) }
      if request.line == "GET /ServiceProviderConfig" {
        return .json(#"{"patch": {"supported": false}}"#)
      }
      if request.line.hasPrefix("PUT") { user.update { $0 = request.body } }
      return request.isRead || request.line.hasPrefix("PUT") ? .json(user.value) : .http(refusal)
    }
    tool = try Tool(source: "\(server.url)/Users\(query)")
  }

  var lastWrite: String { server.requests.last { !$0.isRead }?.body ?? "" }
}

struct SCIMTests {
  @Test(arguments: [
    #""Active": true, "Emails": [{"Value": "b@x"}, {"Value": "a@x", "Primary": true}]"#,
    #""active": true, "emails": ["a@x"]"#,
  ])
  func attributesAreReadInAnyCaseAndForm(fields: String) async throws {
    let server = try Server(fields, refusal: 501)
    #expect(try await server.tool.run("list --where active=true --fields email").output == "a@x\n")
    #expect(try await server.tool.run("edit a email=c@x").code == 0)
    #expect(server.lastWrite.contains(fields.replacing("a@x", with: "c@x")))
  }

  @Test(arguments: [400, 405, 501]) func aServerWithoutPatchGetsAPut(refusal: Int) async throws {
    let server = try Server(#""title": "Clerk""#, refusal: refusal)
    #expect(try await server.tool.run("edit a title=Lead").code == 0)
    #expect(server.lastWrite.hasSuffix(#""id": "a", "userName": "ada", "title": "Lead"}"#))
  }

  @Test(arguments: [
    (
      #"{"value": "1", "type": "fax"}, {"value": "2", "type": "work"}"#,
      #"{"value": "9", "type": "work"}"#
    ),
    (#"{"value": "1", "type": "fax"}"#, #"{"value": "9"}"#),
  ])
  func aPhoneNumberIsNoFax(numbers: String, new: String) async throws {
    let server = try Server(#""phoneNumbers": [\#(numbers)]"#)
    try await server.tool.run("edit a phone=9")
    #expect(server.lastWrite.contains(#"[{"value": "1", "type": "fax"}, \#(new)]"#))
  }

  @Test func aNewUserIsActiveAndHasAPrimaryEmail() async throws {
    let server = try Server(#""title": "Clerk""#)
    try await server.tool.run("add email=b@x")
    #expect(
      server.lastWrite.contains(#""emails": [{"value": "b@x", "primary": true}], "active": true"#))
  }

  @Test(arguments: [("Ada Sample", 0), ("Sample, Ada", 2)] as [(String, Int32)])
  func aNewNameNeverLeavesItsPartsBehind(whole: String, code: Int32) async throws {
    let server = try Server(
      #""displayName": "\#(whole)", "name": {"givenName": "Ada", "familyName": "Sample"}"#,
      refusal: 501)
    #expect(try await server.tool.run(["edit", "a", "name=Ada Example"]).code == code)
    #expect(server.lastWrite.contains(#""familyName": "Example""#) == (code == 0))
  }

  @Test func onlyTheListIsCutToSomeAttributes() async throws {
    let server = try Server(#""title": "Clerk""#, query: "?attributes=userName")
    try await server.tool.run("delete --where username=ada -y")
    let requests = server.server.requests
    #expect(requests.contains { $0.line == "DELETE /Users/a" })
    #expect(requests.allSatisfy { $0.line.contains("attributes") == $0.isForList })
  }

  @Test(arguments: ["--raw", "--csv"]) func anExportImportedChangesNothing(format: String)
    async throws
  {
    let server = try Server(
      #""meta": {"version": "1"}, "urn:ietf:params:scim:schemas:extension:enterprise:2.0:User": {"department": "HR"}"#
    )
    try server.tool.home.write("export", await server.tool.run("list \(format)").output)
    #expect(try await server.tool.run("import export --key id -y").output == "Done: 1 unchanged.\n")
  }

  @Test func anotherEndpointIsAnsweredWithThatOfTheUsers() async throws {
    let server = try LoopbackServer(
      replies: .http(404, headers: ["Content-Type": "application/scim+json"]))
    let outcome = try await Tool(source: "\(server.url)/v2/Groups").run("list")
    #expect(outcome.errors.contains("Use \(server.url)/v2/Users as"))
  }
}
