#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The bytes of persisted state: `{"format": 1, "version": 0, "value": …}`. The format is that of
/// this envelope. The version is that of the app's value, and counts its migrations.
struct SavedFile: Decodable {
  fileprivate struct Contents<Value> {
    let format: Int
    let version: Int
    let value: Value
  }

  private static let envelope: FileFormat = FileFormat(version: 1)

  private let format: Int
  let version: UInt

  /// Throws if a later release of Core, or of the app, wrote the file.
  func refuseIfNewer(than migrations: [Migration]) throws(ModelError) {
    try Self.envelope.refuseIfNewer(version: format, name: "The saved state's format")
    try FileFormat(version: migrations.count)
      .refuseIfNewer(version: Int(clamping: version), name: "The saved state")
  }

  static func encode(_ value: some Encodable, version: Int) throws -> Data {
    try JSONEncoder.stable.encode(
      Contents(format: envelope.version, version: version, value: value))
  }
}

extension SavedFile.Contents: Encodable where Value: Encodable {}
