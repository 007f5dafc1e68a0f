import Foundation

/// The lines of a recording, each a JSON object: a header, then a step for each action.
enum RecordingFormat {
  static let name: String = "ModularRedux recording"
  static let current: FileFormat = FileFormat(version: 2)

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
