/// What one action changed, kept so that a replay can tell whether a reducer now does otherwise.
package struct RecordedChanges: Codable, Sendable {
  /// The first few changes, cut short, for people.
  package let first: [String]
  /// The 64-bit FNV-1a hash of all of them.
  package let digest: String

  package init<State: Equatable>(from old: State, to new: State) {
    // One secret in place of another reads the same, and is no change in a replay.
    let changes = DifferenceFinder.differences(old, new, style: .whole)
      .filter { $0.old != $0.new }.map(\.description)
    first = changes.prefix(5).map { String($0.prefix(200)) }
    digest = changes.joined(separator: "\n").stableHash
  }
}
