import Store

/// What the last word of an unfinished command line may become, by the command table.
enum Completion: Equatable {
  case files
  /// Words, each with its summary after a tab if it has one.
  case words([String])

  /// What the shells' scripts read.
  var lines: [String] {
    if case .words(let words) = self { words } else { [":files"] }
  }

  /// `words` follow the program's name. The last is the one being typed, and may be empty.
  init(words: [String]) {
    var (operands, awaited) = ([String](), String?.none)
    for word in words.dropLast() where awaited.take() == nil {
      if word.hasPrefix("-") { awaited = Option(named: word)?.value } else { operands.append(word) }
    }
    let typed = words.last ?? ""
    let command = operands.first.flatMap { try? Command(named: $0) }
    let placeholder =
      awaited ?? (operands.isEmpty ? "COMMAND" : command?.operand(operands.count - 1))
    let choices: [String]
    switch placeholder ?? "" {
    case _ where awaited == nil && typed.hasPrefix("-"):
      choices = ((command?.options ?? []) + CommandTable.options).map {
        "\($0.name)\t\($0.summary)"
      }
    case let placeholder where placeholder.hasSuffix("FILE"):
      self = .files
      return
    case "COMMAND": choices = CommandTable.commands.map { "\($0.name)\t\($0.summary)" }
    case "FIELD=VALUE": choices = UserField.allCases.map { "\($0)=" }
    case "SHELL": choices = Shell.allCases.map(\.rawValue)
    // Help spells the literal choices in lower case, as in `metric|imperial`.
    case let other:
      choices = other.split(separator: "|").filter { $0.first?.isLowercase == true }.map(
        String.init)
    }
    self = .words(choices.filter { $0.hasPrefix(typed) })
  }
}

extension Command {
  /// What help calls the operand at a position, if the command takes one there.
  fileprivate func operand(_ position: Int) -> String? {
    let names = operands.split(separator: " ")
    let name = names.dropFirst(position).first ?? (operands.hasSuffix("…") ? names.last : nil)
    return name.map { String($0.filter { !"[]…".contains($0) }) }
  }
}
