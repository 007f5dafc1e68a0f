import Core
import Flow
import LiveServices
import Store

extension Command {
  static let delete: Command = Command(
    name: "delete", operands: "ID", arity: 0...1, summary: "Delete a user, or many, after asking",
    details: "With --where in place of the ID, it deletes all who match.",
    options: [.where, .atMost, .atLeast, .dryRun, .yes],
    examples: ["delete 3 --yes", "delete --where city=Accra --dry-run"]
  ) { invocation in
    if invocation.has(.where) {
      guard invocation.operands.isEmpty else {
        throw ModelError(.invalidInput, "Give an ID or --where, not both.")
      }
      return try await runBatch(.delete(Condition.all(in: invocation)), invocation)
    }
    try requireOneUser(invocation, operands: 1)
    let id = invocation.operands[0]
    guard invocation.has(.yes) || StandardStream.input.isTerminal else {
      throw ModelError(.invalidInput, "There is no terminal to ask on. Add --yes to delete.")
    }
    let app = try await App(invocation, running: [.directory])
    try await writeOne(id) {
      try await app.presenter.delete(
        id: id, from: app.dependencies.traits(), confirm: invocation.has(.yes) ? nil : { ask($0) })
    }
  }
}
