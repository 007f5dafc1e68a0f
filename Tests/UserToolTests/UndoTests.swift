import Foundation
import TestSupport
import Testing

private let nothingLeft = Tool.Outcome.error(1, "There is no write to undo in this source.")

extension Tool {
  /// The journal of the only source that has been written to, relative to the home.
  func journal() throws -> String {
    let folders = try FileManager.default.contentsOfDirectory(atPath: "\(home.path)/sources")
    return "sources/\(try #require(folders.first))/undo.json"
  }
}

struct UndoTests {
  @Test func eachKindOfWriteIsUndoneByteForByte() async throws {
    let text = """
      {"users": [
        {"name": "A", "id": "x", "n": 1.10},
        {"id": 2, "name": "B", "address": {"city": "Y"}},
        {"id": 3, "name": "C"}
      ]}
      """
    let tool = try Tool(file: text)
    for line in ["edit 2 city= age=3", "add name=D", "delete x -y", "edit 9 age=1"] {
      try await tool.run(line)
    }
    #expect(try await tool.run("undo --source other.json") == nothingLeft)
    #expect(try await tool.run("undo") == .init(output: "Undid the deletion of A (id x).\n"))
    #expect(
      try await tool.run("undo --json --source ./db.json")
        == .init(
          output: #"{"id": "4", "name": "D"}"# + "\n", errors: "Undid the adding of D (id 4).\n"))
    #expect(try await tool.run("undo") == .init(output: "Undid the edit of B (id 2).\n"))
    #expect(try await tool.run("undo") == nothingLeft)
    #expect(try tool.home.read("db.json") == text)
  }

  @Test func aRefusedWriteCanBeSkipped() async throws {
    let tool = try Tool(file: #"[{"id": 1, "name": "A"}]"#)
    for line in ["add name=B", "edit 1 age=1"] { try await tool.run(line) }
    try tool.home.write("db.json", try tool.home.read("db.json").replacing("\"A\"", with: "\"Z\""))
    #expect(
      try await tool.run("undo")
        == .error(
          1,
          "Cannot undo the edit of A (id 1): the record has changed since (name). Nothing was "
            + "changed. To reach the writes before it, run UserTool undo --skip."))
    for line in ["undo --skip", "undo"] { #expect(try await tool.run(line).code == 0) }
    #expect(try tool.home.read("db.json") == #"[{"id": 1, "name": "Z", "age": 1}]"#)
  }

  @Test func overlappingProcessesAreUndoneInTheirOrderFiftyDeep() async throws {
    let tool = try Tool(file: #"[{"id": 1, "name": "A"}]"#)
    func runAtOnce(_ lines: [String]) async throws {
      try await withThrowingTaskGroup { group in
        for line in lines { group.addTask { try await tool.run(line) } }
        for try await outcome in group { #expect(outcome.code == 0 && outcome.errors == "") }
      }
    }
    try await tool.run("edit 1 age=0")
    for tens in 0..<5 { try await runAtOnce((1...10).map { "edit 1 age=\(tens * 10 + $0)" }) }
    for _ in 0..<5 { try await runAtOnce(Array(repeating: "undo", count: 10)) }
    #expect(try await tool.run("undo") == nothingLeft)
    #expect(try tool.home.read("db.json") == #"[{"id": 1, "name": "A", "age": 0}]"#)
  }

  @Test func earlierWritesFollowAUserToANewId() async throws {
    // A server that chooses every id, and stamps each record that it saves.
    let saved = Shared((id: 0, stamp: 0, name: String?.none))
    let server = try LoopbackServer { request in
      saved.update { user in
        if request.line == "POST /users" {
          user.id += 1
        } else if !request.line.hasSuffix("/\(user.id)") || user.name == nil {
          return .http(404)
        }
        if !request.line.hasPrefix("GET") {
          user.stamp += 1
          user.name = request.body.firstMatch(of: /"name": "(\w)"/).map { String($0.1) }
        }
        return .json(#"{"id": \#(user.id), "name": "\#(user.name ?? "")", "at": \#(user.stamp)}"#)
      }
    }
    let tool = try Tool(source: "\(server.url)")
    for line in ["add name=A", "edit 1 name=B", "delete 1 -y"] { try await tool.run(line) }
    for message in [
      "deletion of B (id 1). The server gave the new id 2.", "edit of B (id 2).",
      "adding of A (id 2).",
    ] {
      #expect(try await tool.run("undo") == .init(output: "Undid the \(message)\n"))
    }
    #expect(saved.value.name == nil)
  }

  @Test(arguments: [
    (#"{"version": 1, "wri"#, "is damaged. Remove it to start a new undo journal."),
    (
      #"{"version": 3}"#,
      "has version 3, and this program reads up to version 2. Update the program."
    ),
  ])
  func anUnreadableJournalIsKeptAndStopsNoWrite(text: String, problem: String) async throws {
    let tool = try Tool(file: "[]")
    try await tool.run("add name=A")
    let problem = "\(try tool.home.write(tool.journal(), text)) \(problem)"
    #expect(try await tool.run("undo") == .error(1, problem))
    #expect(
      try await tool.run("add name=B")
        == .init(
          output: "Added B\n  id        2\n",
          errors: "warning: The write was made, but undo will not know of it. \(problem)\n"))
    #expect(try tool.home.read(tool.journal()) == text)
  }

  @Test func aVersion2JournalIsRead() async throws {
    let tool = try Tool(file: #"[{"id": 1, "name": "A"}, {"id": 2, "name": "B"}]"#)
    try await tool.run("edit 1 age=30")
    let fixture = URL(filePath: #filePath).appending(path: "../../Fixtures/undo-v2.json")
    try tool.home.write(tool.journal(), String(contentsOf: fixture.standardized, encoding: .utf8))
    #expect(
      try await tool.run("history").output
        == "2026-05-09T06:13:20Z  the import of hr.csv (1 added, 1 changed)\n")
    try await tool.run("undo")
    #expect(try tool.home.read("db.json") == #"[{"id": 1, "name": "A"}]"#)
  }

  @Test func aVersion1JournalIsRead() async throws {
    let tool = try Tool(file: #"[{"id": 1, "name": "A"}]"#)
    try await tool.run("edit 1 age=30")
    let fixture = URL(filePath: #filePath).appending(path: "../../Fixtures/undo-v1.json")
    try tool.home.write(tool.journal(), String(contentsOf: fixture.standardized, encoding: .utf8))
    try await tool.run("edit --where age=30 age=31 --yes")
    #expect(try tool.home.read(tool.journal()).contains(#""version":2"#))
    for _ in 1...4 { #expect(try await tool.run("undo").output.hasPrefix("Undid")) }
    #expect(try tool.home.read("db.json") == #"[{"id": 1, "name": "A"}]"#)
  }
}
