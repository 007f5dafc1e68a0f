import Flow
import Store

extension Command {
  static let edit: Command = Command(
    name: "edit", operands: "ID FIELD=VALUE…", arity: 1...Int.max,
    summary: "Change some fields of a user, or of many",
    details: "\(FieldChange.help) FIELD= clears one.\n"
      + "With --where in place of the ID, it shows a plan for all who match, and asks.",
    options: [.newField, .where, .atMost, .atLeast, .dryRun, .yes],
    examples: [
      "edit 3 age=41 city=Porto", "edit 3 phone=", "edit 3 active:=false --new-field",
      "edit --where city=Lisbon city=Lisboa --yes",
    ]
  ) { invocation in
    if invocation.has(.where) {
      return try await runBatch(
        .edit(Condition.all(in: invocation), FieldChange.all(in: invocation.operands, invocation)),
        invocation)
    }
    try requireOneUser(invocation, operands: 2)
    let changes = try FieldChange.all(in: invocation.operands.dropFirst(), invocation)
    let (id, presenter) = (
      invocation.operands[0], try await App(invocation, running: [.directory]).presenter
    )
    try await writeOne(id) { try await presenter.save(UserWrite(id: id, changes)) }
  }
}
