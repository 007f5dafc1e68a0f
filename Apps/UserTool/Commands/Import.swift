import Core
import Records
import Store

extension Command {
  static let `import`: Command = Command(
    name: "import", operands: "FILE", arity: 1...1,
    summary: "Add or update a user for each row of CSV or JSON",
    details: "It shows its plan and asks. An empty cell changes nothing, and nobody is deleted.\n"
      + "--where narrows who counts as absent. Over one in ten absent needs --at-most.",
    options: [
      .key, .map, .ignore, .newField, .encoding, .updateOnly, .absent, .where, .atMost, .atLeast,
      .dryRun, .yes,
    ],
    examples: [
      "import hr.csv --key email --dry-run", "import hr.csv --key email --map name=Employee --yes",
      "import hr.csv --key email --absent active=false --where userType!=Service --audit audit.jsonl",
    ]
  ) { invocation in
    let named = try await Settings(withSource: invocation).namedSource
    guard let key = invocation[.key] ?? named?.key, !key.isEmpty else {
      throw ModelError(
        .invalidInput, "import needs the field that finds a row's user, as in --key email.")
    }
    var options = ImportOptions(file: invocation.operands[0], key: key)
    (options.map, options.ignoredColumns) = (try invocation.pairs(.map), invocation.all(.ignore))
    options.allowsNewFields = invocation.has(.newField)
    options.usual = named?.columns
    options.updatesOnly = invocation.has(.updateOnly)
    if invocation.has(.absent) {
      options.absence = try Absence(
        sets: FieldChange.all(in: invocation.all(.absent), invocation),
        where: Condition.all(in: invocation))
    } else if invocation.has(.where) {
      throw ModelError(.invalidInput, "--where narrows who counts as absent, so it needs --absent.")
    }
    options.encoding = try invocation[.encoding].map { name in
      if let encoding = SheetEncoding(rawValue: name.lowercased()) { return encoding }
      // The nearest name would be a wrong guess: windows-1251 is no stand-in for windows-1257.
      let names = SheetEncoding.allCases.map(\.rawValue).joined(separator: ", ")
      throw ModelError(.invalidInput, "Unknown encoding \"\(name)\". The encodings are \(names).")
    }
    try await runBatch(.import(options), invocation)
  }
}

extension Option {
  fileprivate static let absent: Option = Option(
    name: "--absent", value: "FIELD=VALUE", summary: "Set this on each user who is not in the file")
  fileprivate static let updateOnly: Option = Option(
    name: "--update-only", summary: "Refuse a row that matches nobody")
  fileprivate static let encoding: Option = Option(
    name: "--encoding", value: "NAME", summary: "The file's encoding, such as windows-1252")
  static let key: Option = Option(
    name: "--key", value: "FIELD", summary: "The field that finds a row's user")
  static let ignore: Option = Option(
    name: "--ignore", value: "COLUMN", summary: "Leave out this column")
}
