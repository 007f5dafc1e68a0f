import Flow
import Store

extension Command {
  static let list: Command = Command(
    name: "list", summary: "List the users",
    details: "In a pipe it prints the id and the seven familiar fields, separated by tabs.",
    options: [.search, .where, .sort, .limit, .fields, .csv, .excel, .raw],
    examples: [
      "list --search lisbon", "list --limit 3 --json", "list --where city~on --sort -age",
      "list --csv --fields name,email,address.geo.lat",
    ]
  ) { invocation in
    var query = UserQuery(
      search: invocation[.search] ?? "", limit: try invocation.wholeNumber(.limit))
    (query.conditions, query.order) = try (
      Condition.all(in: invocation), SortKey.all(in: invocation)
    )
    (query.columns, query.keepsText) = (try invocation.names(in: .fields), invocation.has(.raw))
    let format = try ListFormat(invocation)
    try await App(invocation, running: [.directory]).presenter.list(query, format: format)
  }
}

extension Option {
  fileprivate static let search: Option = Option(
    name: "--search", value: "TEXT", summary: "Only users with this text, ignoring case and accents"
  )
  fileprivate static let limit: Option = Option(
    name: "--limit", value: "N", summary: "Stop after this many users")
}
