import Flow
import Store

extension Command {
  static let add: Command = Command(
    name: "add", operands: "FIELD=VALUE…", arity: 1...Int.max, summary: "Add a user",
    details: FieldChange.help, options: [.newField],
    examples: [
      #"add name="Ada Sample" age=36 city=London"#, "add id=99 name=Bo team=Ops --new-field",
    ]
  ) { invocation in
    let changes = try FieldChange.all(in: invocation.operands, invocation)
    try await App(invocation, running: [.directory]).presenter.save(UserWrite(id: nil, changes))
  }
}
