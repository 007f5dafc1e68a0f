import Flow

extension Command {
  static let show: Command = Command(
    name: "show", operands: "[ID]", arity: 0...1, summary: "Show a user, or the current user",
    examples: ["show", "show 3 --json"]
  ) { invocation in
    if let id = invocation.operands.first {
      try await invocation.makeDirectoryPresenter().show(id: id)
    } else {
      try await UserPresenter.show(in: invocation.makeStore(), on: invocation.makeConsole())
    }
  }
}
