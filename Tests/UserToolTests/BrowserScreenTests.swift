import Foundation
import TestSupport
import Testing

extension PseudoTerminal {
  fileprivate func type(_ keys: String, until text: String) async throws {
    try type(keys)
    try await wait(for: text)
  }
}

/// The sign-in and weather screens, in the built tool.
struct BrowserScreenTests {
  private let provider: OAuthServer
  private var tool: Tool

  init() throws {
    provider = try OAuthServer()
    tool = try Tool(source: "\(provider.url)")
  }

  private func browse(_ arguments: [String] = [], until text: String) async throws -> PseudoTerminal
  {
    let terminal = try PseudoTerminal(tool, arguments: arguments)
    try await terminal.wait(for: text)
    return terminal
  }

  private func answer(_ line: String, with reply: Reply) {
    provider.overrides.update { $0[line] = reply }
  }

  @Test func aPasswordIsNeitherShownNorRecorded() async throws {
    answer("POST /device", with: .hang)
    let terminal = try await browse(["--record", "run.jsonl"], until: "Signing in…")
    try await terminal.type("pada\r§§\r", until: "Wrong username or password")
    #expect(!terminal.output.contains("§"))
    try await terminal.type("hidden& +word\r", until: "Ada")
    #expect(!terminal.output.contains("hidden&"))
    try terminal.type("q")
    #expect(try await terminal.end() == 0)
    let log = try await tool.run("replay run.jsonl").output
    for text in [try tool.home.read("run.jsonl"), log] {
      #expect(text.contains("formSubmitted") && !text.contains(/§|%C2%A7|hidd/))
    }
  }

  @Test func aFormOutlastsTheSignInThatInterruptsIt() async throws {
    let terminal = try await browse(until: "Ada")
    // The token is refused, and so is its refresh token.
    provider.grants.update { $0 += 1 }
    answer("POST /users", with: .http(401))
    try await terminal.type("aBea\r", until: "This is not saved yet")
    #expect(provider.bodies("POST /device").count == 2)
    for line in ["POST /users", "GET /users/2"] {
      answer(line, with: .json(#"{"id": 2, "name": "Bea"}"#))
    }
    try await terminal.type("\r", until: "Saved Bea")
    #expect(provider.bodies("POST /users").allSatisfy { $0.contains("Bea") })
  }

  @Test func aRefusalAfterSigningInDoesNotAskAgain() async throws {
    answer("GET /users", with: .http(403))
    let terminal = try await browse(until: "Press r to try again")
    answer("GET /users", with: .http(403, #"{"message": "Again"}"#))
    try await terminal.type("r", until: "Again")
    try await terminal.type("?", until: "Move or scroll")
    #expect(provider.bodies("POST /device").count == 1)
  }

  @Test mutating func aFixedTokenGetsNoSignInScreen() async throws {
    tool.environment["USERTOOL_TOKEN"] = "wrong"
    _ = try await browse(until: "Press r to try again")
    #expect(provider.server.requests.map(\.line) == ["GET /users"])
  }

  @Test mutating func theWeatherAsksOnceAndIsNotRestored() async throws {
    let server = try LoopbackServer(
      replies: .json(WeatherCommandTests.forecast), .http(401, #"{"reason": "No key"}"#))
    tool = try Tool(file: #"[{"id": 1, "name": "Ada", "address": {"geo": {"lat": 1, "lng": 2}}}]"#)
    tool.environment["USERTOOL_WEATHER_URL"] = "\(server.url)"
    tool.environment["USERTOOL_GEOCODING_URL"] = "\(server.url)"
    let first = try await browse(until: "1 user")
    try await first.type("\rw", until: "You are asked once")
    #expect(server.requests.isEmpty)
    try await first.type("y", until: "Partly cloudy")
    try await first.type("\t\u{1B}[C", until: "2 of 2")
    try await first.wait { (try? tool.home.read("weather.json").contains("17.7")) == true }
    try first.type("q")
    #expect(try await first.end() == 0)

    let second = try await browse(until: "website")
    #expect(server.requests.count == 1)
    try await second.type("w", until: "refused.")
    #expect(second.output.contains("No key") && !second.output.contains(/sign-in|asked once/))
  }

  @Test mutating func aRecordsOwnFieldsAreShownSortedSearchedAndEdited() async throws {
    tool = try Tool(
      file: #"[{"id": 1, "name": "Ada", "team": "Sales"}, {"id": 2, "name": "Bo", "team": "Ops"}]"#)
    let terminal = try await browse(until: "2 users")
    try await terminal.type("cG s\r", until: "TEAM ↑")
    try await terminal.wait(for: "› 2")
    try await terminal.type("/sal ada\r", until: "1/1")
    try await terminal.type("\r", until: "team")
    try await terminal.type("e\u{1B}[A2\r", until: "Saved Ada")
    #expect(try tool.home.read("db.json").contains(#""Sales2""#))
    try await terminal.type("u", until: "Undid the edit of Ada")
  }

  @Test(arguments: [
    ("eOslo\r", "2 changed", "Oslo\ttrue\n\ttrue\nOslo\ttrue\n"),
    ("e\t \r", "2 changed", "\tfalse\n\ttrue\n\tfalse\n"),
    ("xy", "2 changed", "\tfalse\n\ttrue\n\tfalse\n"), ("dy", "2 deleted", "\ttrue\n"),
  ])
  mutating func markedUsersChangeTogetherAndAreUndoneTogether(
    keys: String, done: String, list: String
  )
    async throws
  {
    let users = (1...3).map { #"{"id": \#($0), "name": "N\#($0)", "active": true}"# }
    let text = "[\(users.joined(separator: ", "))]"
    tool = try Tool(file: text)
    let terminal = try await browse(until: "3 users")
    try await terminal.type(" j ", until: "2 marked")
    try await terminal.type(keys, until: "Done: \(done)")
    #expect(try await tool.run("list --fields city,active").output == list)
    try await terminal.type("u", until: "Undid the")
    #expect(try tool.home.read("db.json") == text)
  }

  @Test mutating func oneKeyOffersToFlipTheFlagThatSwitchesAUserOff() async throws {
    tool = try Tool(file: #"[{"id": 1, "name": "Ada", "admin": true, "is_active": true}]"#)
    let terminal = try await browse(until: "1 user")
    try await terminal.type("x", until: "Set is_active to false for Ada (id 1)?")
    try await terminal.type("y", until: "Saved Ada")
    #expect(try tool.home.read("db.json").contains(#""admin": true, "is_active": false"#))
  }

  @Test mutating func aLongIdComesLastAndReadOnlyFieldsAreLeftOut() async throws {
    let users = (1...2).map {
      #"{"id": "0123456789abcdef\#($0)", "name": "N\#($0)", "email": "\#($0)@x", "login": "\#($0)@x", "#
        + #""team": "T\#($0)", "meta": {"made": \#($0)}}"#
    }
    tool = try Tool(file: "[\(users.joined(separator: ", "))]")
    try await tool.run("source add a db.json --read-only meta")
    let terminal = try await browse(["--source", "@a"], until: "2 users")
    #expect(terminal.output.contains(/NAME +EMAIL +TEAM +ID/))
    try await terminal.type("e", until: "next field")
    #expect(terminal.output.contains("team") && !terminal.output.contains("meta"))
  }

  @Test mutating func undoingAnEarlierRunsWriteIsAskedAbout() async throws {
    tool = try Tool(file: #"[{"id": 1, "name": "Ada"}]"#)
    try await tool.run("edit 1 age=1")
    let terminal = try await browse(until: "1 user")
    try await terminal.type("u", until: "Undo the edit of Ada (id 1)?")
    try await tool.run("add name=Bo")
    try await terminal.type("y", until: "The last write is now the adding of Bo")
    try await terminal.type("\ru", until: "Undo the adding of Bo (id 2)?")
    try await terminal.type("y", until: "Undid the adding")
    #expect(try tool.home.read("db.json") == #"[{"id": 1, "name": "Ada", "age": 1}]"#)
  }

  @Test mutating func aJournalThatFailsIsAnAlert() async throws {
    tool = try Tool(file: #"[{"id": 1, "name": "Ada"}]"#)
    try await tool.run("edit 1 age=1")
    let folder = try FileManager.default.contentsOfDirectory(atPath: "\(tool.home.path)/sources")
    _ = try tool.home.write("sources/\(folder.joined())/undo.json", #"{"version": 99}"#)
    let terminal = try await browse(until: "1 user")
    try await terminal.type("dy", until: "Nothing was written")
    #expect(terminal.output.contains("╭") && !terminal.output.contains("warning:"))
  }
}
