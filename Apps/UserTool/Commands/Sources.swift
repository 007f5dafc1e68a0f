import Core
import Flow
import Foundation
import LiveServices
import Services
import Store

extension Command {
  static let source: Command = Command(
    name: "source", operands: "add|list|remove [NAME] [URL|FILE]", arity: 1...3,
    summary: "Keep sources by name, for --source @NAME",
    details: "The variables' names are kept, and never their values.\n"
      + "--audit is kept for every write, and --key, --column and --ignore for every import.",
    options: [
      .tokenVariable, .headerVariable, .header, .map, .alwaysSend, .readOnly, .key, .column,
      .ignore,
    ],
    examples: [
      "source add staff https://id.example/scim/v2/Users --token-env STAFF_TOKEN",
      "source add shop https://shop.example/api --header-env X-Api-Key=SHOP_KEY --map email=contact.to",
      "source add hr people.json --key email --column email=WorkMail --audit audit.jsonl",
      "source list", "source remove shop",
    ]
  ) { invocation in
    let (verb, rest) = (invocation.operands[0], Array(invocation.operands.dropFirst()))
    let name = rest.first.map { $0.hasPrefix("@") ? String($0.dropFirst()) : $0 } ?? ""
    let hasOptions = (invocation.command.options + [.audit]).contains(where: invocation.has)
    let book = Settings(invocation).sourceBook
    switch (verb, rest.count, hasOptions) {
    case ("add", 2, _):
      try await book.add(NamedSource(at: rest[1], invocation), as: name)
      StandardStream.output.write("Added @\(name)\n")
    case ("remove", 1, false):
      try await book.remove(name)
      StandardStream.output.write("Removed @\(name.sanitized)\n")
    case ("list", 0, false):
      let sources = try await book.read()
      let lines =
        invocation.has(.json)
        ? [try RawJSON(encoding: sources).description.sanitized]
        : sources.sorted { $0.key < $1.key }.map { "@\($0.sanitized)\t\($1.summary.sanitized)" }
      StandardStream.output.write(lines.map { $0 + "\n" }.joined())
    default:
      throw ModelError(
        .invalidInput,
        "Usage: UserTool source add NAME URL [OPTIONS], source list or source remove NAME")
    }
  }
}

extension Option {
  static let header: Option = Option(
    name: "--header", value: "NAME=VALUE", summary: "Send this header, which is no secret")
  static let alwaysSend: Option = Option(
    name: "--always-send", value: "KEY=PATH|PATH",
    summary: "Send this key with each edit, from the first path that has a value")
  static let readOnly: Option = Option(
    name: "--read-only", value: "KEY,…", summary: "Only the source writes these keys")
  static let column: Option = Option(
    name: "--column", value: "FIELD=COLUMN", summary: "In an import, read a field from this column")
  static let map: Option = Option(
    name: "--map", value: "FIELD=NAME",
    summary: "Read a field from this path or, in import, this column")
  static let tokenVariable: Option = Option(
    name: "--token-env", value: "VARIABLE", summary: "Send this variable as the bearer token")
  static let headerVariable: Option = Option(
    name: "--header-env", value: "HEADER=VARIABLE", summary: "Send this variable as a secret header"
  )
}
