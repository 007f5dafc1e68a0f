import Flow
import LiveServices

extension Command {
  /// What runs when no command is named: the browser for a person, and otherwise `list`.
  static let bare: Command = {
    var command = Command.list
    command.run = { invocation in
      guard StandardStream.input.isTerminal,
        case .terminal(_, let usesColor) = invocation.textStyle,
        !invocation.isDumbTerminal, !list.options.contains(where: invocation.has)
      else { return try await list.run(invocation) }
      try await invocation.browse(usesColor: usesColor)
    }
    return command
  }()
}
