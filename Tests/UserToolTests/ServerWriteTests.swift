import Foundation
import TestSupport
import Testing

private let ada = #"{"id":7,"name":"Ada"}"#

/// A directory of Ada that gives `reply` to each write, which it makes first if it `isMade`.
private func directory(answering reply: Reply, isMade: Bool) throws -> DirectoryServer {
  try DirectoryServer([7: ada]) { request, usual in
    if request.isRead { return usual() }
    if isMade { _ = usual() }
    return reply
  }
}

/// A directory that holds `before` as user 7, and answers a write with `reply` and by holding `after`.
private func directory(from before: String, to after: String, answering reply: Reply) throws
  -> DirectoryServer
{
  let records = Shared<Shared<[Int: String]>?>(nil)
  let server = try DirectoryServer([7: before]) { request, usual in
    guard !request.isRead else { return usual() }
    records.value?.update { $0[7] = after }
    return reply
  }
  records.update { $0 = server.records }
  return server
}

private func record(with fields: String) -> String { #"{"id": 7, "name": "Ada", \#(fields)}"# }

struct ServerWriteTests {
  @Test(arguments: [
    (Reply.json(ada), 0), (.http(204), 1), (.json(#"{"id": 7, "name": "Ada", "city": "Oslo"}"#), 1),
  ])
  func anEditThatWasNotStoredFailsAndIsNotedOnlyIfItMayYetShow(reply: Reply, noted: Int)
    async throws
  {
    let server = try directory(answering: reply, isMade: false)
    let tool = try server.tool()
    let outcome = try await tool.run("edit 7 city=Oslo")
    #expect(
      outcome.code == 1 && outcome.output == "" && outcome.errors.contains("did not store city."))
    #expect(try await tool.run("history").output.count { $0 == "\n" } == noted)
  }

  @Test func anEditThatWasStoredInPartShowsTheUserAndFails() async throws {
    let records = Shared<Shared<[Int: String]>?>(nil)
    let server = try DirectoryServer([7: ada]) { request, usual in
      guard !request.isRead else { return usual() }
      records.value?.update { $0[7] = #"{"id": 7, "name": "Ada", "age": 3}"# }
      return .http(204)
    }
    records.update { $0 = server.records }
    #expect(
      try await server.tool().run("edit 7 age=3 city=Oslo --json")
        == .init(
          code: 1, output: #"{"id": "7", "name": "Ada", "age": 3}"# + "\n",
          errors: "error: The source did not store city.\n"))
  }

  @Test(arguments: [
    Reply.http(201, headers: ["Location": "/users/8/"]), .json(#"{"data": {"id": 8}}"#),
    .http(303, headers: ["Location": "/users/8"]), .http(201), .raw(""), .http(400),
  ])
  func anAddThatWasMadeIsFoundAndUndoneHoweverItWasAnswered(reply: Reply) async throws {
    let server = try directory(answering: reply, isMade: true)
    let tool = try server.tool()
    let outcome = try await tool.run("add name=Ada")
    #expect(outcome.code == 0 && outcome.output == "Added Ada\n  id        8\n")
    #expect(try await tool.run("undo").output.hasPrefix("Undid the adding of Ada (id 8)."))
    #expect(server.records.value == [7: ada])
  }

  @Test func theTagOfAWriteIsFetchedUncompressed() async throws {
    let server = try DirectoryServer([7: ada]) { request, usual in
      if request.headers["accept-encoding"] != "identity" { return usual() }
      if request.isRead { return .json(ada, headers: ["ETag": "\"v1\""]) }
      return request.headers["if-match"] == "\"v1\"" ? usual() : .http(412)
    }
    #expect(try await server.tool().run("delete 7 -y").code == 0)
  }

  @Test(arguments: [302, 303])
  func aWriteWhoseResultCannotBeReadMayHaveBeenMade(redirect: Int) async throws {
    let server = try directory(
      answering: .http(redirect, headers: ["Location": "/done"]), isMade: false)
    let outcome = try await server.tool().run("edit 7 age=3")
    #expect(outcome.code == 1 && outcome.errors.contains("It may have been made"))
    #expect(server.writes == [#"PATCH /users/7{"age": 3}"#])
  }

  @Test(arguments: [SIGINT, SIGKILL])
  func aWriteThatWasInterruptedIsUndone(signal: Int32) async throws {
    let server = try DirectoryServer([7: ada]) { request, usual in
      let reply = usual()
      return request.body.contains("3") ? .hang : reply
    }
    let tool = try server.tool()
    let outcome = try await tool.run(["edit", "7", "age=3", "--timeout", "120"]) { process in
      while server.records.value[7] == ada, process.isRunning {
        try await Task.sleep(for: .milliseconds(10))
      }
      kill(process.processIdentifier, signal)
    }
    #expect(outcome.code == (signal == SIGINT ? 130 : SIGKILL))
    #expect(try await tool.run("undo").output == "Undid the edit of Ada (id 7).\n")
    #expect(server.writes.last == #"PATCH /users/7{"age": null}"#)
  }

  @Test(
    arguments: [
      (Reply.raw(""), "Nothing was left to undo"), (.http(504), "Nothing was left to undo"),
      (.http(422), "There is no write"),
    ], ["edit 7 age=3", "add name=Bo"])
  func onlyARefusedWriteLeavesTheJournal(answer: (reply: Reply, message: String), line: String)
    async throws
  {
    let server = try directory(answering: answer.reply, isMade: false)
    let tool = try server.tool()
    #expect(try await tool.run(line).code == 1)
    let outcome = try await tool.run("undo")
    #expect((outcome.output + outcome.errors).contains(answer.message))
  }

  @Test func aNamesakeOfAnUnansweredAddIsNamedAndNotDeleted() async throws {
    let server = try directory(answering: .raw(""), isMade: false)
    let tool = try server.tool()
    try await tool.run("add name=Ada")
    #expect(try await tool.run("undo").errors.contains("that name with id 7"))
    #expect(server.writes.count == 1)
  }

  @Test(arguments: [("bo", 0), ("7", 1)] as [(String, Int32)])
  func whereOneUserCannotBeReadTheirRowServesUnlessItsIdIsALogin(login: String, code: Int32)
    async throws
  {
    let server = try DirectoryServer([7: ada, 8: #"{"id": 8, "login": "\#(login)"}"#]) {
      request, usual in
      request.isRead && !request.isForList ? .http(405) : usual()
    }
    #expect(try await server.tool().run("delete 7 -y").code == code)
    #expect((server.records.value[7] == nil) == (code == 0))
  }

  @Test(arguments: ["show 7", "delete 7 -y", "edit 7 name=Al"], ["login", "name", "nothing"])
  func anAddressThatGivesAnotherUserIsNeitherShownNorWrittenTo(line: String, field: String)
    async throws
  {
    let server = try DirectoryServer([
      7: #"{"id": 7, "login": "ada", "name": "Ada"}"#, 8: #"{"id": 8, "login": "7"}"#,
    ])
    let tool = try Tool(source: "@a")
    try await tool.run("source add a \(server.server.url) --map id=\(field)")
    let outcome = try await tool.run(line)
    #expect(outcome.code == 1 && outcome.output == "" && server.writes.isEmpty)
    #expect(outcome.errors.contains(/address of "7" .* gives a user with .* Map the id to/))
  }

  @Test(arguments: ["show 7", "delete 7 -y"])
  func aSCIMAddressThatGivesAnotherUserIsRefusedToo(line: String) async throws {
    let server = try LoopbackServer { _ in .json(#"{"id": "7", "userName": "ada"}"#) }
    let tool = try Tool(source: "@a")
    try await tool.run("source add a \(server.url)/Users --map id=userName")
    #expect(try await tool.run(line).errors.contains(#"gives a user with the id "ada""#))
    #expect(server.requests.allSatisfy { $0.line.hasPrefix("GET") })
  }

  /// The server's addresses take the login, and the list has a user with the id `other`.
  @Test(arguments: [("show 3", 4, 0), ("show 3", 3, 1), ("edit 3 name=Al", 3, 1), ("show 3", 0, 0)])
  func aLoginNamesAUserOnlyIfItIsNobodysID(line: String, other: Int, code: Int32) async throws {
    let user = #"{"id": 9, "login": "3"}"#
    let server = try LoopbackServer {
      if $0.line.hasSuffix("/users/3") { return .json(user) }
      return other == 0 ? .http(404) : .json(#"[\#(user), {"id": \#(other), "login": "bo"}]"#)
    }
    let outcome = try await Tool(source: "\(server.url)").run(line)
    #expect(outcome.code == code && outcome.errors.contains("names two users") == (code == 1))
    #expect(server.requests.allSatisfy { $0.line.hasPrefix("GET") })
  }

  @Test(arguments: [("me", 1), ("ada", 1), ("03", 2)])
  func aServersOtherNamesForAUserAreShownWithoutAList(name: String, requests: Int) async throws {
    let server = try LoopbackServer {
      $0.line.hasSuffix("/users/\(name)") ? .json(#"{"id": 3, "login": "ada"}"#) : .http(400)
    }
    #expect(try await Tool(source: "\(server.url)").run("show \(name)").code == 0)
    #expect(server.requests.count == requests)
  }

  @Test func aListThatMayHideTheUserWhoseLoginIsThatIdIsNotTrusted() async throws {
    let server = try DirectoryServer([7: ada]) { $0.isRead && !$0.isForList ? .http(405) : $1() }
    let outcome = try await server.tool().run("delete 7 -y --source \(server.server.url)?team=a")
    #expect(outcome.errors.contains("may name two users") && server.writes.isEmpty)
  }

  @Test(arguments: ["delete 7 -y", "delete --where id=7 --dry-run"], ["last_login", "last_order"])
  func deletingAnAccountWhosePasswordIsHiddenIsSaidToBeFinal(line: String, key: String) async throws
  {
    let record = #"{"id": 7, "name": "Ada", "\#(key)": null}"#
    let server = try DirectoryServer([7: record])
    let errors = try await server.tool().run(line).errors
    #expect(server.writes.count == (line.hasSuffix("-y") ? 1 : 0))
    #expect(errors.contains("cannot be undone") == (key == "last_login"))
    #expect(try await Tool(file: "[\(record)]").run(line).errors == "")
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

  @Test(arguments: [
    (#""online": false"#, #""online": true"#, 409), (#""lastSeen": 1"#, #""lastSeen": 2"#, 204),
    (#""active": false"#, #""active": true"#, 409),
    (#""status": "here""#, #""status": "away""#, 409),
  ])
  func aChangeThatSwitchesNobodyOffIsNoDelete(before: String, after: String, status: Int)
    async throws
  {
    let server = try directory(
      from: record(with: before), to: record(with: after), answering: .http(status))
    let outcome = try await server.tool().run("delete 7 -y")
    #expect(outcome.code == 1 && outcome.output == "")
    #expect(outcome.errors.contains(status == 409 ? "409" : "does not show it"))
  }

  @Test(arguments: [
    (#""is_active": true"#, #""is_active": false"#),
    (#""deletedAt": null"#, #""deletedAt": "2021-03-04""#),
    (#""status": "ACTIVE""#, #""status": "DEPROVISIONED""#),
  ])
  func aDeleteThatSwitchesOffKeepsTheServersError(before: String, after: String) async throws {
    let server = try directory(
      from: record(with: before), to: record(with: after), answering: .http(409))
    let outcome = try await server.tool().run("delete 7 -y")
    #expect(outcome.code == 0 && outcome.errors.contains("keeps the user"))
    #expect(outcome.errors.contains("409"))
  }

  @Test(arguments: ["edit 7 age=3", "add name=Bo"], [false, true])
  func aRefusedPasswordFailsUnlessAReadShowsIt(line: String, isShown: Bool) async throws {
    let records = Shared<Shared<[Int: String]>?>(nil)
    let server = try DirectoryServer([7: ada]) { request, usual in
      let reply = usual()
      guard !request.isRead else { return reply }
      if !isShown {
        records.value?.update {
          $0 = $0.mapValues { $0.replacing(#","password":"abc""#, with: "") }
        }
      }
      return .http(400)
    }
    records.update { $0 = server.records }
    let tool = try server.tool()
    let outcome = try await tool.run("\(line) password=abc --new-field")
    #expect(outcome.code == (isShown ? 0 : 1))
    #expect(outcome.errors.contains("may not have stored password") == !isShown)
    #expect(try await tool.run("history").output.count { $0 == "\n" } == 1)
  }

  @Test(arguments: ["null", #""""#, "[]"])
  func anAddIsNotUndoneOnceABlankFieldIsFilledIn(blank: String) async throws {
    let records = Shared<Shared<[Int: String]>?>(nil)
    let bo = { @Sendable (team: String) in #"{"id": 8, "name": "Bo", "team": \#(team)}"# }
    let server = try DirectoryServer([7: ada]) { request, usual in
      guard request.line.hasPrefix("POST") else { return usual() }
      records.value?.update { $0[8] = bo(blank) }
      return .json(bo(blank))
    }
    records.update { $0 = server.records }
    let tool = try server.tool()
    try await tool.run("add name=Bo")
    server.records.update { $0[8] = bo(#""Legal""#) }
    #expect(try await tool.run("undo").errors.contains("has changed since (team)"))
    #expect(server.records.value[8] != nil)
  }

  @Test(arguments: ["admin", "active"])
  func undoingADeleteLeavesAloneANamesakeWhoHasTheId(flag: String) async throws {
    let server = try DirectoryServer([7: record(with: #""\#(flag)": true"#)])
    let tool = try server.tool()
    try await tool.run("delete 7 -y")
    server.records.update { $0[7] = record(with: #""\#(flag)": false"#) }
    let outcome = try await tool.run("undo")
    #expect(outcome.code == 1 && outcome.errors.contains("another user has that id now"))
    #expect(server.writes == ["DELETE /users/7"])
  }

  @Test func undoingADeleteThatShowedLateOnlySwitchesTheUserOn() async throws {
    let server = try DirectoryServer([7: record(with: #""active": true, "admin": true"#)]) {
      request, usual in
      request.line.hasPrefix("DELETE") ? .http(204) : usual()
    }
    let tool = try server.tool()
    try await tool.run("delete 7 -y")
    server.records.update { $0[7] = record(with: #""active": false, "admin": false"#) }
    #expect(try await tool.run("undo").code == 0)
    #expect(server.writes.last == #"PATCH /users/7{"active": true}"#)
  }

  @Test(arguments: [("email", 0), ("username", 0), ("city", 1)] as [(String, Int32)])
  func onlyAnEmailOrAUsernameMayBeStoredInLowerCase(field: String, code: Int32) async throws {
    let server = try directory(
      from: ada, to: record(with: #""\#(field)": "ada@x.io""#), answering: .http(204))
    #expect(try await server.tool().run("edit 7 \(field)=Ada@X.io").code == code)
  }
}
