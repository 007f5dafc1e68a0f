import Foundation
import TestSupport
import Testing

/// A line of the log, as a user's script would read it.
private struct Line: Decodable {
  let version: Int
  let when, who, command, source, write, result, action, user: String
  let purpose, error, id: String?
  let before, after: [String: String?]?
}

extension Tool {
  fileprivate func log(_ name: String = "log") throws -> [Line] {
    try home.read(name).split(separator: "\n").map {
      try JSONDecoder().decode(Line.self, from: Data($0.utf8))
    }
  }
}

struct AuditTests {
  private let ada = #"[{"id": "1", "name": "Ada", "team": "Ops"}]"#

  @Test func eachWriteIsLoggedBeforeItIsSentAndWithItsResult() async throws {
    let tool = try Tool(file: ada)
    try tool.home.write("hr.csv", "name,team\nBo,HR\n")
    let commands = [
      "edit 1 team= city=Oslo", "edit 1 city=Oslo", "import hr.csv --key name --new-field -y",
      "undo",
      "delete 1 -y",
    ]
    for line in commands { try await tool.run("\(line) --audit log") }
    let lines = try tool.log()
    let made = lines.filter { $0.result == "made" }
    #expect(lines.map(\.result) == made.flatMap { _ in ["sending", "made"] })
    #expect(
      lines.map(\.write) == made.flatMap { [$0.write, $0.write] }
        && Set(made.map(\.write)).count == 4)
    #expect(
      made.map { "\($0.command) \($0.action) \($0.user)" } == [
        "edit edit Ada", "import add Bo", "undo delete Bo", "delete delete Ada",
      ])
    #expect(
      made[0].before == ["team": "Ops", "city": nil]
        && made[0].after == ["team": nil, "city": "Oslo"])
    #expect(made[1].before == nil && made[1].after == ["id": "2", "name": "Bo", "team": "HR"])
    #expect(made[2].purpose == "the undo of the import of hr.csv (1 added)" && made[2].after == nil)
    #expect(made.allSatisfy { $0.who == NSUserName() && $0.source.hasSuffix("/db.json") })
  }

  @Test func aLineHasTheKeysOfVersion1() async throws {
    let tool = try Tool(file: ada)
    let fixture = URL(filePath: #filePath).appending(path: "../../Fixtures/audit-v1.jsonl")
    let old = try String(contentsOf: fixture.standardized, encoding: .utf8)
    try tool.home.write("log", old)
    try await tool.run("edit 1 team=HR --audit log")
    let shapes = try tool.home.read("log").split(separator: "\n").map {
      $0.replacing(/"(when|who|source|write)": "[^"]+"/) { $0.1 }
    }
    #expect(shapes.count == 4 && shapes[2...] == shapes[..<2])
  }

  @Test(arguments: [
    "password=hunter2", #"login:={"type":"password","value":"hunter2"}"#,
    #"keys:=[{"token":"hunter2"}]"#, "pin=hunter2",
  ])
  func noSecretIsLoggedEvenIfTheSourceShowsIt(change: String) async throws {
    let tool = try Tool(file: ada)
    try await tool.run("source add a db.json --map pin=auth.password --audit log")
    for line in ["edit 1 \(change) --new-field", "delete 1 -y", "undo"] {
      try await tool.run("\(line) --source @a")
    }
    let log = try tool.home.read("log")
    #expect(log.ranges(of: "<secret>").count == 6 && !log.contains("hunter2"))
  }

  @Test(
    arguments: ["no/folder", "db.json", "."], ["add name=Bo", "delete --where id=1 -y", "undo"])
  func aWriteThatCannotBeAuditedIsNotMade(path: String, line: String) async throws {
    let server = try DirectoryServer([1: #"{"id": 1, "name": "Ada"}"#])
    let tool = try Tool(file: ada)
    for source in ["db.json", "\(server.server.url)"] {
      try await tool.run("edit 1 name=Al --source \(source)")
      let state = {
        try await [
          tool.run("list --raw --source \(source)"), tool.run("history --source \(source)"),
        ]
      }
      let before = try await state()
      let outcome = try await tool.run("\(line) --audit \(path) --source \(source)")
      #expect(outcome.code == 1 && outcome.errors.contains("could not be audited"))
      #expect(try await state() == before)
    }
  }

  @Test func aLogThatFailsPartWayStopsTheBatch() async throws {
    let folder = try TemporaryFolder()
    let server = try DirectoryServer { request, usual in
      if !request.isRead { _ = try? folder.write("log", "spoiled") }
      return usual()
    }
    let tool = try server.tool()
    try tool.home.write("hr.csv", "name\n" + (1...45).map { "N\($0)\n" }.joined())
    let outcome = try await tool.run("import hr.csv --key name -y --audit \(folder.path)/log")
    #expect(outcome.code == 1 && outcome.output.hasSuffix("Done: 20 added, 25 failed.\n"))
    #expect(outcome.errors.contains("but not its result") && server.writes.count == 20)
    try await tool.run("undo")
    #expect(server.records.value.isEmpty)
  }

  @Test func aKillLeavesTheWriteInTheLog() async throws {
    let pid = Shared<Int32?>(nil)
    let server = try DirectoryServer([1: #"{"id": 1, "name": "Ada"}"#]) { request, usual in
      while pid.value == nil { usleep(1000) }
      if !request.isRead, let pid = pid.value { kill(pid, SIGKILL) }
      return usual()
    }
    let tool = try server.tool()
    try await tool.run(["edit", "1", "name=Al", "--audit", "log"]) { process in
      pid.update { $0 = process.processIdentifier }
    }
    #expect(try tool.log().map(\.result) == ["sending"] && tool.log()[0].after == ["name": "Al"])
    #expect(server.writes.count == 1)
  }

  @Test func aRefusalIsLoggedWithItsReason() async throws {
    let server = try DirectoryServer([1: #"{"id": 1, "name": "Ada"}"#]) {
      $0.isRead ? $1() : .http(422, #"{"message": "Too short"}"#)
    }
    let tool = try server.tool()
    try await tool.run("edit 1 name=Al --audit log")
    let last = try #require(tool.log().last)
    #expect(last.result == "failed" && last.error?.contains("Too short") == true)
  }

  @Test(arguments: [#"hunter\u0026\u00e9\""#, #"hunter&é\\\""#])
  func aRefusalThatQuotesThePasswordWithEscapesDoesNotLogIt(quote: String) async throws {
    let server = try DirectoryServer([1: #"{"id": 1, "name": "Ada"}"#]) {
      $0.isRead ? $1() : .http(422, #"{"message": "\#(quote) is weak"}"#)
    }
    let tool = try server.tool()
    try await tool.run(["edit", "1", #"password=hunter&é""#, "--new-field", "--audit", "log"])
    #expect(try tool.log().last?.error?.contains("(<secret> is weak)") == true)
  }

  @Test func aCutLineDoesNotSwallowTheNext() async throws {
    let tool = try Tool(file: ada)
    try tool.home.write("log", #"{"format": "audit", "vers"#)
    try await tool.run("edit 1 team=HR --audit log")
    #expect(try tool.home.read("log").split(separator: "\n").count == 3)
  }

  @Test func aKeptLogGetsTheBrowsersWritesBesideAnother() async throws {
    let tool = try Tool(file: ada)
    try await tool.run("source add a db.json --audit log")
    let terminal = try PseudoTerminal(tool, arguments: ["--source", "@a", "--audit", "other"])
    try await terminal.wait(for: "1 user")
    try terminal.type("dy")
    try await terminal.wait(for: "Deleted Ada")
    #expect(try tool.log().map(\.command) == ["browser", "browser"])
    #expect(try tool.home.read("log") == tool.home.read("other"))
  }
}
