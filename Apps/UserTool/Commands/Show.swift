import Core
import Flow
import Store

extension Command {
  static let show: Command = Command(
    name: "show", operands: "[ID]", arity: 0...1, summary: "Show a user, or the current user",
    details: "An email or a username serves as the ID, if just one user has it.",
    options: [.fields, .csv, .raw],
    examples: ["show", "show 3 --json", "show ada@example.com --raw"]
  ) { invocation in
    let (columns, format) = try (invocation.names(in: .fields), ListFormat(invocation))
    if let text = invocation.operands.first {
      try await App(invocation, running: [.directory]).presenter.show(
        text, columns: columns, format: format)
    } else if columns != nil || format != .usual {
      throw ModelError(.invalidInput, "--fields, --csv and --raw need a user's ID.")
    } else {
      try await App(invocation, running: [.currentUser]).presenter.showCurrentUser()
    }
  }
}
