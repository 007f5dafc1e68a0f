import Foundation
import TestSupport
import Testing

private let ada = #"{"id": 7, "name": "Ada"}"#
private let older = #"{"id": 7, "name": "Ada", "age": 3, "stamp": 1}"#

struct ServerWriteTests {
  @Test(arguments: [Reply.json(ada), .http(204), .json(#"{"id": 7}"#)])
  func aFieldThatTheServerIgnoresIsNamedAndNotPrinted(reply: Reply) async throws {
    let server = try LoopbackServer {
      $0.line.hasPrefix("PATCH") ? reply : .json($0.line == "GET /users" ? "[]" : ada)
    }
    #expect(
      try await Tool(source: "\(server.url)").run("edit 7 city=Oslo --json")
        == .init(
          output: #"{"id": "7", "name": "Ada"}"# + "\n",
          errors: "warning: The source did not store city.\n"))
  }

  @Test(arguments: [
    Reply.http(201, headers: ["Location": "/users/7/"]), .json(#"{"data": \#(ada)}"#),
    .http(303, headers: ["Location": "/users/7"]),
  ])
  func anAddIsUndoneHoweverItsIdWasGiven(reply: Reply) async throws {
    let server = try LoopbackServer(replies: .json("[]"), reply, .json(#"{"data": \#(ada)}"#))
    let tool = try Tool(source: "\(server.url)")
    #expect(try await tool.run("add name=Ada") == .init(output: "Added Ada\n  id        7\n"))
    #expect(try await tool.run("undo") == .init(output: "Undid the adding of Ada (id 7).\n"))
    #expect(server.requests.last?.line == "DELETE /users/7")
  }

  @Test func theTagOfAWriteIsFetchedUncompressed() async throws {
    let server = try LoopbackServer { request in
      let tag = request.headers["accept-encoding"] == "identity" ? "\"v1\"" : "\"v1-gzip\""
      return request.headers["if-match"] ?? "\"v1\"" == "\"v1\""
        ? .json(ada, headers: ["ETag": tag]) : .http(412)
    }
    #expect(try await Tool(source: "\(server.url)").run("delete 7 -y").code == 0)
  }

  @Test(arguments: [302, 303], [401, 404, 405])
  func aWriteWhoseResultCannotBeReadMayHaveBeenMade(redirect: Int, status: Int) async throws {
    let server = try LoopbackServer(
      replies: .json(ada), .http(redirect, headers: ["Location": "/done"]), .http(status))
    let outcome = try await Tool(source: "\(server.url)").run("edit 7 age=3")
    #expect(outcome.code == 1 && outcome.errors.contains("It may have been made"))
    #expect(server.requests.map(\.line) == ["GET /users/7", "PATCH /users/7", "GET /done"])
  }

  @Test(arguments: [SIGINT, SIGKILL])
  func aWriteThatWasInterruptedIsUndone(signal: Int32) async throws {
    let server = try LoopbackServer(replies: .json(ada), .hang, .json(older))
    let tool = try Tool(source: "\(server.url)")
    let outcome = try await tool.run(["edit", "7", "age=3", "--timeout", "600"]) { process in
      while server.requests.count < 2, process.isRunning {
        try await Task.sleep(for: .milliseconds(10))
      }
      kill(process.processIdentifier, signal)
    }
    #expect(outcome.code == (signal == SIGINT ? 130 : SIGKILL))
    #expect(try await tool.run("undo").output == "Undid the edit of Ada (id 7).\n")
    #expect(server.requests.last.map { $0.line + $0.body } == #"PATCH /users/7{"age": null}"#)
  }

  @Test(arguments: [
    (Reply.raw(""), "Nothing was left to undo"), (.http(504), "Nothing was left to undo"),
    (.http(422), "There is no write"),
  ])
  func onlyARefusedWriteLeavesTheJournal(reply: Reply, message: String) async throws {
    let server = try LoopbackServer(replies: .json(ada), reply, .json(ada))
    let tool = try Tool(source: "\(server.url)")
    #expect(try await tool.run("edit 7 age=3").code == 1)
    let outcome = try await tool.run("undo")
    #expect((outcome.output + outcome.errors).contains(message))
  }

  @Test(arguments: [("[\(ada)]", "that name with id 7"), ("[]", "Nothing was left to undo")])
  func anUnansweredAddIsSoughtButNobodyIsDeleted(list: String, message: String) async throws {
    let server = try LoopbackServer(replies: .json("[]"), .raw(""), .json(list))
    let tool = try Tool(source: "\(server.url)")
    try await tool.run("add name=Ada")
    let outcome = try await tool.run("undo")
    #expect((outcome.output + outcome.errors).contains(message))
    #expect(server.requests.filter { !$0.isForList }.map(\.line) == ["POST /users"])
  }

  @Test func aDeleteIsRefusedIfAnotherUserTookTheIdDuringTheQuestion() async throws {
    let tool = try Tool(file: "[\(ada)]")
    let terminal = try PseudoTerminal(tool, arguments: ["delete", "7"])
    try await terminal.wait(for: "[y/N]")
    try tool.home.write("db.json", #"[{"id": 7, "name": "New"}]"#)
    try terminal.type("y\n")
    #expect(try await terminal.end() == 1 && terminal.output.contains("that id is now New's"))
    #expect(try tool.home.read("db.json").contains("New"))
  }

  @Test func aFieldThatTheListLeavesOutIsNotTakenForEmpty() async throws {
    let server = try LoopbackServer {
      .json($0.line == "GET /users" ? "[\(ada)]" : #"{"id": 7, "name": "Ada", "email": "a@x"}"#)
    }
    let outcome = try await Tool(source: "\(server.url)").run(#"delete --where email="" --yes"#)
    #expect(outcome.code == 1 && server.requests.allSatisfy { $0.line.hasPrefix("GET") })
  }

  @Test(arguments: [200, 400], [("", "[]"), ("/Users", #"{"totalResults": 0}"#)])
  func aRefusalRepeatsNoSecret(status: Int, source: (path: String, list: String)) async throws {
    let server = try LoopbackServer {
      $0.line.hasPrefix("GET")
        ? .json(source.list) : .http(status, #"{"error": "hunter22 t0ken"}"#)
    }
    var tool = try Tool(source: "\(server.url)\(source.path)")
    tool.environment["USERTOOL_TOKEN"] = "t0ken"
    let outcome = try await tool.run("add name=P password=hunter22 --new-field")
    #expect(outcome.errors.contains("(<secret> <secret>)"))
  }

  @Test func aBatchComesBackWholeWhereTheServerReusesIds() async throws {
    let names = Shared(Dictionary(uniqueKeysWithValues: (2...13).map { ($0, "N\($0)") }))
    let server = try LoopbackServer { request in
      names.update { names in
        let record = { (id: Int, name: String) in #"{"id": \#(id), "name": "\#(name)"}"# }
        if request.line == "GET /users" {
          return .json("[" + names.sorted(by: <).map(record).joined(separator: ",") + "]")
        }
        var id = request.line.split(separator: "/").last.flatMap { Int($0) } ?? 0
        if request.line == "POST /users" {
          id = (names.keys.max() ?? 6) + 1
          names[id] = request.body.firstMatch(of: /N[0-9]+/).map { String($0.0) }
        }
        defer { if request.line.hasPrefix("DELETE") { names[id] = nil } }
        return names[id].map { .json(record(id, $0)) } ?? .http(404)
      }
    }
    let (tool, before) = (try Tool(source: "\(server.url)"), names.value.values.sorted())
    #expect(try await tool.run("delete --where name~N --yes").code == 0 && names.value.isEmpty)
    #expect(try await tool.run("undo").code == 0)
    #expect(names.value.values.sorted() == before)
  }
}
