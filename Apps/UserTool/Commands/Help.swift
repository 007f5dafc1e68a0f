import Flow
import LiveServices

extension Command {
  static let help: Command = Command(
    name: "help", operands: "[COMMAND]", arity: 0...1,
    summary: "Show help, or one command's with examples", examples: ["help edit"]
  ) { invocation in
    let lines = try invocation.operands.first.map { try Command(named: $0).page } ?? overview
    StandardStream.output.write(lines.joined(separator: "\n") + "\n")
  }

  static let version: Command = Command(name: "version", summary: "Show the version") { _ in
    StandardStream.output.write("UserTool \(UserTool.version)\n")
  }

  private static var overview: [String] {
    let defaults = CommandTable.options.compactMap { option in
      option.variable.map { ($0, "The default for \(option.name)") }
    }
    return [
      "Usage: UserTool [COMMAND] [OPTIONS]", "", "Reads and edits a directory of users.",
      "With no command it opens a full-screen browser or, in a pipe, lists them.",
    ]
      + section("Commands", CommandTable.commands.map { ($0.synopsis, $0.summary) })
      + section("Options", CommandTable.options.map(\.row))
      + section("Environment", defaults + CommandTable.variables)
      + [
        "", "Exit codes: 0 done, 1 failed, 2 wrong usage, 3 not found, 4 sign-in, 130 interrupted.",
      ]
  }

  private var page: [String] {
    ["Usage: UserTool \(synopsis) [OPTIONS]", "", "\(summary)."] + [details].compactMap(\.self)
      + Self.section("Options", (options + CommandTable.options).map(\.row))
      + (examples.isEmpty ? [] : ["", "Examples:"] + examples.map { "  UserTool \($0)" })
  }

  private static func section(_ title: String, _ rows: [(String, String)]) -> [String] {
    let cells = rows.map { [$0, $1] }
    let table = Table(measuring: cells, width: .max)
    return ["", "\(title):"] + cells.map { "  " + table.line($0) }
  }
}

extension Option {
  fileprivate var row: (String, String) {
    ([short.map { "\($0)," }, name, value].compactMap(\.self).joined(separator: " "), summary)
  }
}
