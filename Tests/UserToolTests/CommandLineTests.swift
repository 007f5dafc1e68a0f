import Foundation
import TestSupport
import Testing

struct CommandLineTests {
  @Test(arguments: [
    ("lsit", #"Unknown command "lsit". Did you mean "list"?"#),
    ("help del", #"Unknown command "del". Did you mean "delete"?"#),
    ("list --serach a", #"Unknown option "--serach". Did you mean "--search"?"#),
    (
      "edit 1 emial=a@b",
      #"Unknown field "emial". Did you mean "email"? To add it, use --new-field."#
    ),
    (
      "logout --zzz",
      #"Unknown option "--zzz". The options are --yes, --source, --json, --timeout, --audit, --record, --trace, --verbose, --help, --version."#
    ),
    (
      "add zzz=1",
      #"Unknown field "zzz". The fields are id, name, age, username, email, phone, website, city. To add it, use --new-field."#
    ),
    (
      "add name=A B",
      #"Expected FIELD=VALUE, not "B". Quote a value with spaces: name="Ada Sample""#
    ),
    ("add name=A name=B", "name is given twice."),
    ("add age=3", "name is required."),
    ("edit 1 name=", "name is required."),
    ("edit 1 age=-3", #"age must be a whole number from 0 to 150, not "-3"."#),
    ("edit 1", "Too few arguments. Usage: UserTool edit ID FIELD=VALUE…"),
    ("show 1 2", "Too many arguments. Usage: UserTool show [ID]"),
    ("show --limit 1", "show has no --limit. See UserTool show --help."),
    ("list --search --json", "--search needs a value: --search TEXT"),
    ("list --json=1", "--json takes no value."),
    ("list --limit -1", #"--limit must be a whole number, not "-1"."#),
    ("list --timeout nan", "--timeout must be a number of seconds above 0, up to 86400."),
    (
      "--source ftp://a.example",
      "--source must be a file, or a URL that starts with http:// or https://."
    ),
    ("delete 1", "There is no terminal to ask on. Add --yes to delete."),
  ])
  func wrongUsageIsExplainedAndChangesNothing(line: String, message: String) async throws {
    let text = #"[{"id": 1, "name": "A"}]"#
    let tool = try Tool(file: text)
    #expect(try await tool.run(line) == .error(2, message))
    #expect(try tool.home.read("db.json") == text)
  }

  @Test(arguments: ["--limit 1 --json list", "list --json --limit=1", "--json --limit 1"])
  func optionsGoAnywhere(line: String) async throws {
    let tool = try Tool(file: #"[{"id": 1, "name": "A"}, {"id": 2, "name": "B"}]"#)
    #expect(try await tool.run(line) == .init(output: "[\n  {\"id\": \"1\", \"name\": \"A\"}\n]\n"))
  }

  @Test(arguments: ["list", "show", "add", "edit", "delete"])
  func eachCommandHasHelpWhoseExamplesWork(command: String) async throws {
    let tool = try Tool()
    #expect(try await tool.run("--help").output.contains("\n  \(command) "))
    let help = try await tool.run("\(command) --help").output
    #expect(try await tool.run("help \(command)").output == help)
    let examples = help.matches(of: /\n  UserTool (.*)/).map(\.1)
    #expect(!examples.isEmpty)
    for example in examples {
      let words = example.matches(of: /(?:"[^"]*"|\S)+/).map { String($0.0.filter { $0 != "\"" }) }
      #expect(try await tool.run(words).code == 0)
    }
  }

  @Test func theVersionIsPrinted() async throws {
    #expect(try await Tool().run("--version").output.wholeMatch(of: /UserTool [0-9.]+\n/) != nil)
  }

  @Test func aClosedPipeEndsItQuietly() async throws {
    let pipe = Pipe()
    try pipe.fileHandleForReading.close()
    let tool = try Tool(file: #"[{"id": 1, "name": "A"}]"#)
    #expect(try await tool.run(["list"], output: pipe.fileHandleForWriting) == .init())
  }

  @Test func controlCExitsWith130() async throws {
    let server = try LoopbackServer(replies: .hang)
    let outcome = try await Tool(source: "\(server.url)").run(["list", "--timeout", "120"]) {
      process in
      while server.requests.isEmpty, process.isRunning {
        try await Task.sleep(for: .milliseconds(10))
      }
      process.interrupt()
    }
    #expect(outcome == .init(code: 130))
  }
}
