import Core
import Flow
import Store

// What the options of `list` and `show` mean.

extension Condition {
  static func all(in invocation: Invocation) throws -> [Condition] {
    try invocation.all(.where).map(Condition.init)
  }
}

extension SortKey {
  static func all(in invocation: Invocation) throws -> [SortKey] {
    try (invocation.names(in: .sort) ?? []).map {
      $0.hasPrefix("-") ? SortKey(String($0.dropFirst()), isDescending: true) : SortKey($0)
    }
  }
}

extension ListFormat {
  init(_ invocation: Invocation) throws {
    for (one, other) in [
      (Option.raw, Option.csv), (.raw, .fields), (.csv, .json), (.raw, .excel), (.excel, .json),
    ]
    where invocation.has(one) && invocation.has(other) {
      throw ModelError(.invalidInput, "\(one.name) and \(other.name) do not go together.")
    }
    self =
      invocation.has(.raw)
      ? .raw : invocation.has(.excel) ? .excel : invocation.has(.csv) ? .csv : .usual
  }
}

extension Option {
  static let `where`: Option = Option(
    name: "--where", value: "TEST",
    summary: "Only users with FIELD=VALUE, FIELD!=VALUE or FIELD~TEXT")
  static let fields: Option = Option(
    name: "--fields", value: "FIELD,…", summary: "Print these fields")
  static let sort: Option = Option(
    name: "--sort", value: "[-]FIELD", summary: "Sort by a field; with -, downwards")
  static let raw: Option = Option(
    name: "--raw", summary: "Print the records as the source holds them")
  static let csv: Option = Option(name: "--csv", summary: "Print CSV, with a header")
  static let excel: Option = Option(
    name: "--excel", summary: "Print CSV whose text Excel leaves as it is")
}
