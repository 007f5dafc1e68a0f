import Flow
import Store

extension Command {
  static let edit: Command = Command(
    name: "edit", operands: "ID FIELD=VALUE…", arity: 2...Int.max,
    summary: "Change some fields of a user",
    details: "\([UserField: String].help) FIELD= clears one.",
    examples: ["edit 3 age=41 city=Porto", "edit 3 phone="]
  ) { invocation in
    let fields = try [UserField: String](operands: invocation.operands.dropFirst())
    try await invocation.makeDirectoryPresenter().save(.edit(id: invocation.operands[0], fields))
  }
}
