import Foundation
import TestSupport
import Testing

struct FileSourceTests {
  @Test func theFirstRunShowsSampleUsersAndNamesTheirFile() async throws {
    let tool = try Tool()
    let outcome = try await tool.run([])
    #expect(outcome.output.split(separator: "\n").count == 12)
    #expect(outcome.errors == "Using \(tool.home.path)/users.json (change it with --source)\n")
    try await tool.run("edit 1 age=37")
    #expect(
      try await tool.run("show").output.hasPrefix("Ada Sample\n  id        1\n  age       37\n"))
  }

  @Test func writesKeepEverythingElse() async throws {
    let tool = try Tool(
      file: """
        {"z": [1.10, true, null], "users": [
          {"name": "A", "id": 1, "big": 12345678901234567890123, "address": {"zip": 1, "city": "X"}},
          {"id": 2, "name": "B"}
        ]}
        """)
    #expect(
      try await tool.run("edit 1 city=Porto age=30")
        == .init(output: "Updated A\n  id        1\n  age       30\n  city      Porto\n"))
    #expect(
      try await tool.run("add name=Zoë city=Graz --json").output
        == #"{"id": "3", "name": "Zoë", "city": "Graz"}"# + "\n")
    #expect(try await tool.run("delete 2 --yes") == .init(output: "Deleted B\n  id        2\n"))
    #expect(
      try tool.home.read("db.json") == """
        {"z": [1.10, true, null], "users": [
          {"name": "A", "id": 1, "big": 12345678901234567890123, "address": {"zip": 1, "city": "Porto"}, "age": 30},
          {"id": 3, "name": "Zoë", "address": {"city": "Graz"}}
        ]}
        """)
  }

  @Test(arguments: [
    #"[{"id": 1, "name": "A", "age": 30}]"#,
    "\u{FEFF}[\r\n{\"id\": \"1\", \"name\": \"A\", \"age\": \"30\", \"email\": null},\r\n]\r\n",
    #"{"users": [{"id": 1.0, "name": "A", "age": 30.0, "address": "1 Road"}], "user": null}"#,
  ])
  func ordinaryVariationGivesTheSameResult(text: String) async throws {
    let tool = try Tool(file: text)
    #expect(try await tool.run("list") == .init(output: "1\tA\t30\t\t\t\t\t\n"))
    try await tool.run("edit 1 phone=5")
    #expect(try await tool.run("list") == .init(output: "1\tA\t30\t\t\t5\t\t\n"))
  }

  @Test(arguments: [
    (#"{"id": 7, "age": "old"}"#, #"record 7 (id 7): field "age" is not a whole number."#),
    (#"{"id": 7, "name": 7}"#, #"record 7 (id 7): field "name" is not text."#),
    (#"{"id": 7, "email": {"a": 1}}"#, #"record 7 (id 7): field "email" is an object."#),
    (#"{"id": [], "name": "G"}"#, #"record 7: field "id" is not a number or text."#),
    ("null, {}", "record 7 is not an object, and is left out."),
    (
      #"{"id": "2", "name": "G"}"#,
      #"records 2 and 7 have the duplicate id "2". Give each its own."#
    ),
  ])
  func anOddRecordCostsAWarning(record: String, message: String) async throws {
    let good = (1...6).map { #"{"id": \#($0), "name": "A"}, "# }.joined()
    let tool = try Tool(file: "[\(good)\(record)]")
    let outcome = try await tool.run("list")
    #expect(outcome.code == 0 && outcome.errors == "warning: \(message)\n")
    #expect(outcome.output.count { $0 == "\n" } == 7)
  }

  @Test func aMissingUserOrFileIsNamed() async throws {
    let tool = try Tool(file: "[]")
    #expect(
      try await tool.run("edit 9 age=1 --source db.json")
        == .error(3, #"No user has the id "9" in db.json."#))
    #expect(
      try await tool.run("add name=A --source no.json")
        == .error(1, "no.json: no such file. Check the path, or create it holding []."))
    #expect(try await tool.run("--source .") == .error(1, "Cannot read .: is a directory."))
    #expect(try tool.home.names() == ["db.json", "sources"])
  }

  @Test func twelveProcessesAtOnceLoseNoWrite() async throws {
    let tool = try Tool()
    try await withThrowingTaskGroup { group in
      for id in 1...12 { group.addTask { try await tool.run("edit \(id) name=Edited") } }
      for try await outcome in group { #expect(outcome.code == 0) }
    }
    #expect(try await tool.run("list --search edited").output.split(separator: "\n").count == 12)
  }

  @Test func aNewUserNeverBecomesTheDeletedCurrentUser() async throws {
    let tool = try Tool(file: #"{"users": [{"id": 1, "name": "A"}], "user": {"id": 1}}"#)
    try await tool.run("delete 1 --yes")
    #expect(try await tool.run("add name=B --json").output == #"{"id": "2", "name": "B"}"# + "\n")
  }

  @Test func aSyntaxErrorNamesItsLine() async throws {
    let tool = try Tool(file: "[\n  {\"name\": \"Zoë\"}\n  {\"name\": \"B\"}\n]")
    #expect(try await tool.run("list").errors.contains("between line 2 and line 3"))
  }

  @Test(arguments: ["soren", "LUKASZ", "o'brien"])
  func searchIgnoresStrokesAndCurlyApostrophes(text: String) async throws {
    let tool = try Tool(file: #"[{"name": "Søren Łukasz O’Brien"}]"#)
    #expect(try await tool.run("list --search \(text)").output.contains("Søren"))
  }

  @Test func aNonBlockingPipeGetsEveryRow() async throws {
    let users = (1...20_000).map { #"{"id": \#($0), "name": "User \#($0)"}"# }
    let (tool, pipe) = (try Tool(file: "[\(users.joined(separator: ","))]"), Pipe())
    _ = fcntl(pipe.fileHandleForWriting.fileDescriptor, F_SETFL, O_NONBLOCK)
    var rows = 0
    let outcome = try await tool.run(["list"], output: pipe.fileHandleForWriting) { _ in
      try pipe.fileHandleForWriting.close()
      // Small reads keep the pipe full.
      while let bytes = try pipe.fileHandleForReading.read(upToCount: 16), !bytes.isEmpty {
        rows += bytes.count { $0 == UInt8(ascii: "\n") }
      }
    }
    #expect(outcome == .init() && rows == 20_000)
  }
}
