import Core
import CoreTesting
import Store
import Testing

@testable import UserTool

/// Pieces of words, with the characters that mean something to the parser among them.
private let pieces = [
  "", "-", "--", "=", " ", "a", "1", "é", "\u{301}", "見", "--json", "-h", "list",
]

struct ParserTests {
  private var random = SeededGenerator(seed: 1)

  private mutating func text(from pieces: [String] = pieces) -> String {
    (0..<Int.random(in: 1...3, using: &random))
      .compactMap { _ in pieces.randomElement(using: &random) }.joined()
  }

  @Test mutating func whatIsSpelledInAnyOrderIsReadBack() throws {
    for command in CommandTable.commands.flatMap({ Array(repeating: $0, count: 40) }) {
      let options = (command.options + CommandTable.options)
        .filter { $0 != .help && $0 != .version && Bool.random(using: &random) }
      let values = options.map { $0.value == nil ? "" : text() }
      let spelled = zip(options, values).map { option, value in
        let name = Bool.random(using: &random) ? option.name : option.short ?? option.name
        if option.value == nil { return [name] }
        let isApart = Option(named: value) == nil && Bool.random(using: &random)
        return isApart ? [name, value] : ["\(name)=\(value)"]
      }
      let operands = (0..<Int.random(in: command.arity.clamped(to: 0...4), using: &random))
        .map { _ in text() }
      let line = (spelled + [[command.name]]).shuffled(using: &random).joined() + ["--"] + operands
      let invocation = try Invocation(arguments: ArraySlice(line), environment: [:])
      #expect(invocation.command.name == command.name && invocation.operands == operands)
      #expect(options.map { invocation[$0] } == values, "\(Array(line))")
    }
  }

  @Test mutating func anyLineIsReadOrIsWrongUsage() {
    let known = CommandTable.commands.map(\.name) + CommandTable.allOptions.map(\.name)
    for _ in 0..<1000 {
      let line = (0..<Int.random(in: 0...4, using: &random)).map { _ in
        Bool.random(using: &random) ? text() : known.randomElement(using: &random) ?? ""
      }
      #expect(
        Completion(words: line).lines.allSatisfy { $0 == ":files" || $0.hasPrefix(line.last ?? "") }
      )
      do {
        let invocation = try Invocation(arguments: line[...], environment: [:])
        #expect(invocation.has(.version) || invocation.command.arity ~= invocation.operands.count)
      } catch {
        #expect((error as? ModelError)?.errorCode == .invalidInput, "\(line)")
      }
    }
  }

  /// An option is found by its name before the command is known.
  @Test func noNameMeansTwoOptions() {
    for option in CommandTable.allOptions {
      for name in [option.name, option.short ?? option.name] {
        #expect(Option(named: name) == option)
      }
    }
  }

  @Test(arguments: CommandTable.commands.map(\.name))
  func everyCommandsExamplesFitTheTable(name: String) throws {
    for example in try Command(named: name).examples {
      let words = example.prefix { !"<>|".contains($0) }.matches(of: /(?:"[^"]*"|\S)+/)
      #expect(
        try Invocation(arguments: words.map { "\($0.0)" }[...], environment: [:]).command.name
          == name)
    }
  }

  @Test(arguments: [
    ("und", "undo"), ("--source list rep", "replay"), ("help ed", "edit"), ("list --li", "--limit"),
    ("show --li", ""), ("--json edit 1 a", "age="), ("add age=1 c", "city="), ("edit ", ""),
    ("replay ", ":files"), ("replay run ", ""), ("list --source ", ":files"), ("list --limit ", ""),
    ("completions ", "bash zsh fish"), ("nonsense ", ""),
  ])
  func completionsComeFromTheTable(line: String, expected: String) {
    let words = line.split(separator: " ", omittingEmptySubsequences: false).map(String.init)
    let choices = Completion(words: words).lines.map { $0.prefix { $0 != "\t" } }
    #expect(choices.joined(separator: " ") == expected)
  }
}
