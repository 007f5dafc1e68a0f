import Flow

extension Command {
  static let list: Command = Command(
    name: "list", summary: "List the users",
    details: "In a pipe it prints the id and every field, separated by tabs, with no header.",
    options: [.search, .limit],
    examples: ["list --search lisbon", "list --limit 3 --json"]
  ) { invocation in
    let limit = try invocation.wholeNumber(.limit)
    try await invocation.makeDirectoryPresenter()
      .list(search: invocation[.search] ?? "", limit: limit)
  }
}

extension Option {
  fileprivate static let search: Option = Option(
    name: "--search", value: "TEXT", summary: "Only users with this text, ignoring case and accents"
  )
  fileprivate static let limit: Option = Option(
    name: "--limit", value: "N", summary: "Stop after this many users")
}
