import Core
import LiveServices
import Store

extension Command {
  static let completions: Command = Command(
    name: "completions", operands: "SHELL", arity: 1...Int.max,
    summary: "Print the completion script for bash, zsh or fish",
    details: "The script runs \"completions SHELL -- WORD…\" to learn what the last word may be.",
    examples: ["completions zsh"]
  ) { invocation in
    let (name, words) = (invocation.operands[0], invocation.operands.dropFirst())
    guard let shell = Shell(rawValue: name) else {
      throw ModelError(unknown: "shell", name, among: Shell.allCases.map(\.rawValue))
    }
    let lines = words.isEmpty ? [shell.script] : Completion(words: Array(words)).lines
    StandardStream.output.write(lines.map { $0 + "\n" }.joined())
  }
}
