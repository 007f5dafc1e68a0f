import Foundation
import TestSupport
import Testing

private let users =
  #"[{"id": 1, "name": "Ada"}, {"id": 2, "name": "Zoë"}, {"id": 3, "name": "Al"}]"#

private func browse(_ tool: Tool, until text: String = "3 users") async throws -> PseudoTerminal {
  let terminal = try PseudoTerminal(tool, arguments: ["--timeout", "120"])
  try await terminal.wait(for: text)
  return terminal
}

struct BrowserTests {
  @Test func anEditReachesTheFileAndTheNextRunStartsThere() async throws {
    let tool = try Tool(file: users)
    let terminal = try await browse(tool)
    try terminal.type("\u{1B}[B\re\t\u{1B}[200~41\n\u{1B}[201~\rq")
    #expect(try await terminal.end() == 0)
    #expect(terminal.isRestored)
    #expect(
      try await tool.run("show 2 --json").output == #"{"id": "2", "name": "Zoë", "age": 41}"# + "\n"
    )
    let next = try await browse(tool, until: "website")
    #expect(next.output.contains("Zoë"))
  }

  @Test func undoBringsADeletedUserBack() async throws {
    let tool = try Tool(file: users)
    let terminal = try await browse(tool)
    try terminal.type("dy")
    try await terminal.wait(for: "Deleted Ada")
    try terminal.type("u")
    try await terminal.wait(for: "/3 ")
    #expect(try tool.home.read("db.json") == users)
  }

  @Test func aMoveRedrawsTheTitleAndTwoRowsAndAResizeRedrawsAll() async throws {
    var tool = try Tool(file: users)
    tool.environment["NO_COLOR"] = "1"
    let terminal = try await browse(tool)
    try await terminal.wait(for: "keys")
    let rows = { terminal.output.matches(of: /\u{1B}\[(\d+)H/).map { Int($0.1) } }
    try terminal.type("j")
    try await terminal.wait(for: "Zoë")
    #expect(rows() == [1, 3, 4])
    #expect(
      Set(terminal.output.matches(of: /\u{1B}\[([\d;]*)m/).map(\.1)).isSubset(of: ["0", "7"]))
    try terminal.type("")
    terminal.resize(columns: 40, rows: 10)
    try await terminal.wait(for: "keys")
    #expect(rows() == Array(1...10))
  }

  @Test(
    arguments: [(nil, 130), (SIGTERM, 143), (SIGHUP, 129), (SIGILL, SIGILL)] as [(Int32?, Int32)])
  func theTerminalIsRestoredHoweverItEnds(signal: Int32?, code: Int32) async throws {
    var tool = try Tool(file: users)
    tool.environment["SWIFT_BACKTRACE"] = "interactive=no,symbolicate=off"
    let terminal = try await browse(tool)
    #expect(!terminal.isRestored)
    if let signal { terminal.signal(signal) } else { try terminal.type("\u{3}") }
    #expect(try await terminal.end() == code)
    #expect(terminal.isRestored)
  }

  @Test func suspendingGivesTheTerminalBack() async throws {
    let tool = try Tool(file: users)
    let terminal = try await browse(tool)
    let id = terminal.process.processIdentifier
    // Ctrl-Z stops a whole process group, which must not be that of the tests.
    try #require(getpgid(id) == id)
    try terminal.type("\u{1A}")
    try await terminal.wait { terminal.isRestored }
    try await terminal.wait {
      terminal.signal(SIGCONT)
      return terminal.output.contains("Ada")
    }
  }

  @Test func quittingTwiceNamesTheWriteThatWasNotConfirmed() async throws {
    let server = try LoopbackServer { $0.isForList ? .json(users) : .hang }
    let tool = try Tool(source: "\(server.url)")
    let terminal = try await browse(tool)
    try terminal.type("dyq")
    try await terminal.wait(for: "Waiting to delete user 1… q quits now")
    try terminal.type("q")
    #expect(try await terminal.end() == 1)
    #expect(terminal.output.hasSuffix("Not confirmed, so check the source: delete user 1.\r\n"))
    withExtendedLifetime(server) {}
  }

  @Test func aServerThatFailsShowsTheLastListAsStale() async throws {
    let whole = #"{"users": \#(users), "next": null}"#
    let server = try LoopbackServer(replies: .json(whole), .http(500))
    let tool = try Tool(source: "\(server.url)")
    let first = try await browse(tool)
    try first.type("q")
    #expect(try await first.end() == 0)
    let second = try await browse(tool, until: "Stale, loaded")
    #expect(second.output.contains("Zoë"))
    #expect(server.requests.count == 2)
  }

  @Test(arguments: [["--json"], ["--limit", "2"]])
  func anOptionOfListPrintsTheList(arguments: [String]) async throws {
    let tool = try Tool(file: users)
    let terminal = try PseudoTerminal(tool, arguments: arguments)
    #expect(try await terminal.end() == 0)
    #expect(terminal.output.contains("Zoë") && !terminal.output.contains("?1049h"))
  }
}
