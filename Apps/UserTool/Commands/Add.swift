import Flow
import Store

extension Command {
  static let add: Command = Command(
    name: "add", operands: "FIELD=VALUE…", arity: 1...Int.max, summary: "Add a user",
    details: "\([UserField: String].help) Only name is required.",
    examples: [#"add name="Ada Sample" age=36 city=London"#]
  ) { invocation in
    let fields = try [UserField: String](operands: invocation.operands)
    try await invocation.makeDirectoryPresenter().save(.add(fields))
  }
}
