#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The lines of a recording, each a JSON object: a header, then a step for each action.
enum RecordingFormat {
  static let name: String = "ModularRedux recording"
  static let current: FileFormat = FileFormat(version: 1)

  /// The part of the header that every version has.
  struct Label: Decodable {
    let format: String
    let version: Int
  }

  struct Header<State> {
    let format: String
    let version: Int
    let state: State
  }

  struct Step<ActionType> {
    let action: ActionType
    let changes: RecordedChanges
  }

  static func line(_ value: some Encodable) throws -> Data {
    try JSONEncoder.stable.encode(value) + [UInt8(ascii: "\n")]
  }
}

extension RecordingFormat.Header: Encodable where State: Encodable {}
extension RecordingFormat.Header: Decodable where State: Decodable {}
extension RecordingFormat.Step: Encodable where ActionType: Encodable {}
extension RecordingFormat.Step: Decodable where ActionType: Decodable {}

/// What one action changed, kept so that a replay can tell whether a reducer now does otherwise.
package struct RecordedChanges: Codable, Sendable {
  /// The first few changes, cut short, for people.
  package let first: [String]
  /// The 64-bit FNV-1a hash of all of them.
  package let digest: String

  package init<State: Equatable>(from old: State, to new: State) {
    // One secret in place of another reads the same, and is no change in a replay.
    let changes = Comparison.differences(old, new, style: .whole)
      .filter { $0.old != $0.new }.map(\.description)
    first = changes.prefix(5).map { String($0.prefix(200)) }
    digest = changes.joined(separator: "\n").stableHash
  }
}
