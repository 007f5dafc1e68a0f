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
    details: "The variables' names are kept, and never their values.",
    options: [.tokenVariable, .headerVariable, .map],
    examples: [
      "source add staff https://id.example/scim/v2/Users --token-env STAFF_TOKEN",
      "source add shop https://shop.example/api --header-env X-Api-Key=SHOP_KEY --map email=contact.to",
      "source list", "source remove shop",
    ]
  ) { invocation in
    let (verb, rest) = (invocation.operands[0], Array(invocation.operands.dropFirst()))
    let name = rest.first.map { $0.hasPrefix("@") ? String($0.dropFirst()) : $0 } ?? ""
    let hasOptions = invocation.command.options.contains(where: invocation.has)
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

extension NamedSource {
  fileprivate init(at address: String, _ invocation: Invocation) throws {
    self.init(
      address: address, tokenVariable: invocation[.tokenVariable],
      headerVariables: try invocation.pairs(.headerVariable), map: try invocation.pairs(.map))
    // The value is not quoted, since it may be the secret itself.
    guard variables.allSatisfy({ $0.wholeMatch(of: /[A-Za-z_][A-Za-z0-9_]*/) != nil }) else {
      throw ModelError(.invalidInput, "Give the name of an environment variable, not its value.")
    }
    if let header = headerVariables.keys.first(where: {
      $0.wholeMatch(of: /[A-Za-z0-9_-]+/) == nil
    }) {
      throw ModelError(.invalidInput, "\"\(header)\" is not a header's name.")
    }
    if case .file(let path) = try Source(address) {
      guard variables.isEmpty else {
        throw ModelError(.invalidInput, "A file takes no token or header.")
      }
      self.address = URL(filePath: path).standardizedFileURL.path
    }
  }
}

extension Option {
  static let map: Option = Option(
    name: "--map", value: "FIELD=NAME",
    summary: "Read a field from this path or, in import, this column")
  fileprivate static let tokenVariable: Option = Option(
    name: "--token-env", value: "VARIABLE", summary: "Send this variable as the bearer token")
  fileprivate static let headerVariable: Option = Option(
    name: "--header-env", value: "HEADER=VARIABLE", summary: "Send this variable as a secret header"
  )
}
