import Store

/// A source that `--source @NAME` stands for. Its shape is a file format.
struct NamedSource: Codable, Sendable {
  var address: String
  var tokenVariable: String?
  /// The names of variables, by header.
  var headerVariables: [String: String]
  /// Paths, by field.
  var map: [String: String]
  /// The headers that are no secrets.
  var headers: [String: String]?
  /// Paths, by the key that goes with each edit.
  var alwaysSent: [String: [String]]?
  /// The keys that only the source writes.
  var readOnlyKeys: [String]?
  /// The audit log's absolute path.
  var audit: String?
  /// The field by which an import finds its users.
  var key: String?
  var columns: UsualColumns?

  var variables: [String] { [tokenVariable].compactMap(\.self) + headerVariables.values.sorted() }

  /// The source as `source add` was given it.
  var summary: String {
    let one = { (value: String?) in value.map { [$0] } ?? [] }
    let pairs = { (pairs: [String: String]?) in pairs?.map { "\($0)=\($1)" }.sorted() ?? [] }
    let options: KeyValuePairs<Option, [String]> = [
      .tokenVariable: one(tokenVariable), .headerVariable: pairs(headerVariables),
      .header: pairs(headers), .map: pairs(map),
      .alwaysSend: pairs(alwaysSent?.mapValues { $0.joined(separator: "|") }),
      .readOnly: readOnlyKeys ?? [], .audit: one(audit), .key: one(key),
      .column: pairs(columns?.map), .ignore: columns?.ignored ?? [],
    ]
    let words = options.flatMap { option, values in values.map { "\(option.name) \($0)" } }
    return ([address] + words).joined(separator: " ")
  }
}
