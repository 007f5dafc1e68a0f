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
    try tool.home.write("db.json", try tool.home.read("db.json").replacing("1}", with: "2}"))
    #expect(
      try await tool.run("undo")
        == .error(
          1,
          "Cannot undo the edit of A (id 1): the record has changed since (age). Nothing was "
            + "changed. To reach the writes before it, run UserTool undo --skip."))
    for line in ["undo --skip", "undo"] { #expect(try await tool.run(line).code == 0) }
    #expect(try tool.home.read("db.json") == #"[{"id": 1, "name": "A", "age": 2}]"#)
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
      #"{"version": 4}"#,
      "has version 4, and this program reads up to version 3. Update the program."
    ),
  ])
  func anUnreadableJournalIsKeptAndStopsEveryWrite(text: String, problem: String) async throws {
    let tool = try Tool(file: "[]")
    try await tool.run("add name=A")
    let problem = "\(try tool.home.write(tool.journal(), text)) \(problem)"
    #expect(try await tool.run("undo") == .error(1, problem))
    for line in ["add name=B", "delete 1 -y", "edit --where id=1 age=3 -y"] {
      let outcome = try await tool.run(line)
      #expect(outcome.code == 1 && outcome.errors.contains(problem))
    }
    #expect(try tool.home.read("db.json") == #"[{"id": 1, "name": "A"}]"#)
    #expect(try tool.home.read(tool.journal()) == text)
  }

  @Test(arguments: [("n", "B"), ("y", "A")])
  func onATerminalABatchIsUndoneOnlyAfterItsPlanAndAYes(answer: String, name: String) async throws {
    let tool = try Tool(file: #"[{"id": 1, "name": "A"}]"#)
    try await tool.run("edit --where id=1 name=B -y")
    let terminal = try PseudoTerminal(tool, arguments: ["undo"])
    try await terminal.wait(for: "  the edit of B (id 1)\r\nUndo it? [y/N]")
    try terminal.type(answer + "\n")
    #expect(try await terminal.end() == (answer == "y" ? 0 : 1))
    #expect(try await tool.run("list --fields name").output == name + "\n")
  }

  @Test func signingOutAsksOrSaysBeforeItDropsTheHistory() async throws {
    let server = try DirectoryServer()
    let tool = try server.tool()
    try await tool.run("add name=A")
    let terminal = try PseudoTerminal(tool, arguments: ["logout"])
    try await terminal.wait(for: "the adding of A (id 1) can no longer be undone. Sign out? [y/N]")
    try terminal.type("n\n")
    #expect(try await terminal.end() == 1)
    #expect(try await tool.run("logout").errors.contains("A (id 1) can no longer be undone"))
    #expect(try await tool.run("undo") == nothingLeft)
  }

  @Test func aWriteThatChangesNothingIsNotNoted() async throws {
    let tool = try Tool(file: #"[{"id": 1, "name": "A"}]"#)
    #expect(try await tool.run("edit 1 name=A").code == 0)
    #expect(try await tool.run("undo") == nothingLeft)
  }

  @Test func aFileGivesNoIdOutTwice() async throws {
    let tool = try Tool(file: #"[{"id": 1, "name": "A"}, {"id": 2, "name": "B"}]"#)
    for line in ["delete 2 -y", "add name=C", "undo", "add name=D"] { try await tool.run(line) }
    #expect(try await tool.run("list --fields id,name").output == "1\tA\n4\tD\n")
  }

  @Test func anUndoSendsOnlyWhatTheEditSet() async throws {
    let server = try DirectoryServer([1: #"{"id": 1, "admin": false, "team": "A"}"#])
    let tool = try server.tool()
    try await tool.run("edit 1 admin=true")
    server.records.update { $0[1] = #"{"id": 1, "admin": true, "team": "B", "roles": ["admin"]}"# }
    #expect(try await tool.run("undo").code == 0)
    #expect(server.writes.last == #"PATCH /users/1{"admin": false}"#)
  }

  @Test func anUndoThatWasNotStoredFailsAndCanBeTriedAgain() async throws {
    let server = try DirectoryServer([1: #"{"id": 1, "name": "A"}"#]) { request, usual in
      request.body.contains("null") ? .http(204) : usual()
    }
    let tool = try server.tool()
    try await tool.run("edit 1 age=3")
    let outcome = try await tool.run("undo")
    #expect(
      outcome.code == 1 && outcome.output == "" && outcome.errors.contains("did not store age"))
    #expect(try await tool.run("history").output.contains("the edit of A"))
  }

  @Test func aUserWhoComesBackWithNoIdInTheReplyIsFoundInSpiteOfANewStamp() async throws {
    let records = Shared<Shared<[Int: String]>?>(nil)
    let server = try DirectoryServer([1: #"{"id": 1, "email": "a@x", "at": 1}"#]) {
      request, usual in
      guard request.line.hasPrefix("POST") else { return usual() }
      records.value?.update { $0[2] = #"{"id": 2, "email": "a@x", "at": 2}"# }
      return .http(201)
    }
    records.update { $0 = server.records }
    let tool = try server.tool()
    try await tool.run("delete 1 -y")
    #expect(try await tool.run("undo").output.hasSuffix("The server gave the new id 2.\n"))
  }

  @Test func aWriteThatShowsLateIsKeptUntilItCanBeUndone() async throws {
    let server = try DirectoryServer([1: #"{"id": 1, "age": 1}"#]) { request, usual in
      request.body.contains("2") ? .http(202) : usual()
    }
    let tool = try server.tool()
    for line in ["edit 1 age=2", "undo"] {
      let outcome = try await tool.run(line)
      #expect(outcome.code == 1 && outcome.errors.contains("does not show it yet"))
      // It must still count as recent, however long a busy machine takes.
      let journal = try tool.home.read(tool.journal())
      try tool.home.write(
        tool.journal(), journal.replacing(/"date":[^,}]*/, with: #""date":99999999999"#))
    }
    server.records.update { $0[1] = #"{"id": 1, "age": 2}"# }
    #expect(
      try await tool.run("undo").code == 0 && server.writes.last == #"PATCH /users/1{"age": 1}"#)
  }

  @Test func aLargeEntryHasAFileThatNoOtherWriteReads() async throws {
    let text = "[" + (1...100).map { #"{"id": \#($0), "name": "A"}"# }.joined(separator: ", ") + "]"
    let tool = try Tool(file: text)
    try await tool.run("edit --where name=A name=B -y")
    let shelf = try tool.journal().replacing("undo.", with: "undo-1.")
    let batch = try tool.home.read(shelf)
    try tool.home.write(shelf, "damaged")
    for line in ["edit 1 age=1", "history", "undo"] { #expect(try await tool.run(line).code == 0) }
    #expect(try await tool.run("undo").errors.contains("undo-1.json is damaged"))
    try tool.home.write(shelf, batch)
    try await tool.run("undo")
    #expect(try tool.home.read("db.json") == text && (try? tool.home.read(shelf)) == nil)
  }

  @Test func aVersion3JournalIsRead() async throws {
    let tool = try Tool(file: #"[{"id": 1, "name": "A"}]"#)
    try await tool.run("edit 1 age=1")
    let users = (1...40).map { #"{"id": \#($0), "name": "N\#($0)", "team": "New"}"# }
    try tool.home.write("db.json", "[\(users.joined(separator: ", "))]")
    for (name, stem) in [("undo-v3", "undo."), ("undo-shelf-v3", "undo-1.")] {
      let fixture = URL(filePath: #filePath).appending(path: "../../Fixtures/\(name).json")
      try tool.home.write(
        tool.journal().replacing("undo.", with: stem),
        String(contentsOf: fixture.standardized, encoding: .utf8))
    }
    for _ in 1...2 { #expect(try await tool.run("undo").output.hasPrefix("Undid")) }
    #expect(
      try await tool.run("list --where team=Old --fields id").output.count { $0 == "\n" } == 41)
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
    #expect(try tool.home.read(tool.journal()).contains(#""version":3"#))
    for _ in 1...4 { #expect(try await tool.run("undo").output.hasPrefix("Undid")) }
    #expect(try tool.home.read("db.json") == #"[{"id": 1, "name": "A"}]"#)
  }

  @Test func aSourcesFolderKeepsTheNameThatEarlierReleasesGaveIt() async throws {
    let tool = try Tool()
    try await tool.run("add name=A")
    #expect(try tool.journal() == "sources/f3d802fe7a8ba4c7/undo.json")
  }
}
