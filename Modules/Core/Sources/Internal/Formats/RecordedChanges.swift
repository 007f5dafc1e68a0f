/// What one action changed, kept so that a replay can tell whether a reducer now does otherwise.
package struct RecordedChanges: Codable, Sendable {
  /// The first few changes, cut short, for people.
  package let first: [String]
  /// The 64-bit FNV-1a hash of all of them.
  package let digest: String

  package init<State: Equatable>(from old: State, to new: State) {
    let changes = Self.search(old, new).changes
    first = changes.prefix(5).map { String($0.prefix(200)) }
    digest = changes.joined(separator: "\n").stableHash
  }

  /// Whether a reducer has made these changes, as a recording of some version has them.
  ///
  /// Version 1 listed the private fields of a ``Summarized`` value, which are not today's. A step that
  /// changes one is checked only by its first changes outside it.
  package func match<State: Equatable>(from old: State, to new: State, version: Int) -> Bool {
    let (changes, summarized) = Self.search(old, new)
    if changes.joined(separator: "\n").stableHash == digest { return true }
    guard version == 1, !summarized.isEmpty else { return false }
    return first.allSatisfy { line in
      summarized.contains(where: line.hasPrefix) || changes.contains { $0.prefix(200) == line }
    }
  }

  private static func search(_ old: Any, _ new: Any) -> (changes: [String], summarized: [String]) {
    let walk = DifferenceFinder.walk(old, new, style: .whole, usesSummaries: true)
    // One secret in place of another reads the same, and is no change in a replay.
    return (walk.found.filter { $0.old != $0.new }.map(\.description), walk.summarizedPaths)
  }
}
