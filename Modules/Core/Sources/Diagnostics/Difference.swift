/// One place at which two values differ.
public struct Difference: Equatable, Sendable, CustomStringConvertible {
  /// The way to the place, such as `users[id: 7].name`. It is empty for the value as a whole.
  public let path: String
  /// What stood there, or nil if it was added.
  public let old: String?
  /// What stands there now, or nil if it was removed.
  public let new: String?

  package init(path: String, old: String?, new: String?) {
    (self.path, self.old, self.new) = (path, old, new)
  }

  /// Every place at which two values differ, found by reflection. A ``Secret`` stays hidden, and
  /// NaN does not differ from NaN. A value that is nested without end is cut short.
  public static func between<Value: Equatable>(_ old: Value, _ new: Value) -> [Difference] {
    DifferenceFinder.differences(old, new, style: .brief)
  }

  /// The lines that a log shows for a change: the first 20 differences, and how many more there are.
  /// A query cache is compared by what a view would read.
  public static func summary<Value: Equatable>(from old: Value, to new: Value) -> [String] {
    worthShowing(old, new).lines.map { String($0.dropFirst(2)) }
  }

  /// The differences to show in a log. It leaves out the bookkeeping of ``Summarized`` values.
  package static func worthShowing<Value: Equatable>(_ old: Value, _ new: Value) -> [Difference] {
    DifferenceFinder.differences(old, new, style: .brief, usesSummaries: true)
  }

  /// One line, such as `users[id: 7].name: "A" → "B"`.
  public var description: String {
    let change =
      switch (old, new) {
      case (let old?, let new?): "\(old) → \(new)"
      case (let old?, nil): "removed \(old)"
      case (nil, let new): "added \(new ?? "")"
      }
    return path.isEmpty ? change : "\(path): \(change)"
  }
}

extension [Difference] {
  /// The first few differences, each on an indented line.
  package var lines: [String] {
    let limit = 20
    let rest = count > limit ? ["  … and \(count - limit) more"] : []
    return prefix(limit).map { "  \($0)" } + rest
  }
}
