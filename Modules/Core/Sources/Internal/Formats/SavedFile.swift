import Foundation

/// The bytes of persisted state: `{"format": 1, "version": 0, "value": …}`. The format is that of
/// this envelope. The version is that of the app's value, and counts its migrations.
package struct SavedFile {
  /// What the bytes gave.
  package struct Opened<Value> {
    package let value: Value
    let isMigrated: Bool
    /// The paths of the keys that no type read.
    package let unread: [String]
  }

  fileprivate struct Contents<Value> {
    let format: Int
    let version: Int
    let value: Value
  }

  private enum Key: CodingKey { case format, version, value }

  private struct Document: Decodable {
    let decoder: any Decoder

    init(from decoder: any Decoder) { self.decoder = decoder }
  }

  private static let format: FileFormat = FileFormat(version: 1)

  let data: Data
  /// Nil for data that the app saved before it adopted ``Persistence``.
  private let envelope: KeyedDecodingContainer<Key>?

  init(_ data: Data) {
    let fields = try? Self.parse(data).container(keyedBy: Key.self)
    let isEnvelope = fields.map {
      (try? $0.decode(Int.self, forKey: .format)) != nil
        && ($0.contains(.value) || $0.contains(.version))
    }
    (self.data, envelope) = (data, isEnvelope == true ? fields : nil)
  }

  /// Migrates and decodes. The error's code is `newer`, `incomplete` or `damaged`.
  ///
  /// - Parameter initial: The slice in the initial state, for the fields that the data lacks.
  package static func open<Value: Decodable>(_ data: Data, initial: Value, migrations: [Migration])
    throws(ModelError) -> Opened<Value>
  {
    let (file, findings) = (SavedFile(data), SavedDecoder.Findings(initial: initial))
    try file.refuseIfNewer(than: migrations)
    do {
      let steps = migrations.dropFirst(
        Int(try file.envelope?.decode(UInt32.self, forKey: .version) ?? 0))
      let value: Value = try steps.reduce(file) { SavedFile(try $1.migrate($0, findings)) }.decode(
        findings)
      return Opened(
        value: value, isMigrated: !steps.isEmpty || file.envelope == nil, unread: findings.unread)
    } catch let missing as SavedDecoder.NoDefault {
      throw ModelError(
        message: "\(missing) Until then, changes will not be saved.", code: "incomplete")
    } catch {
      throw ModelError(
        message: "The saved state is damaged: \(describeDecodingFailure(error)).", code: "damaged")
    }
  }

  /// Throws if a later release of Core, or of the app, wrote the file.
  func refuseIfNewer(than migrations: [Migration]) throws(ModelError) {
    func number(_ key: Key) -> Int { (try? envelope?.decode(Int.self, forKey: key)) ?? 0 }
    do {
      try Self.format.refuseIfNewer(version: number(.format), name: "The saved state's format")
      try FileFormat(version: migrations.count).refuseIfNewer(
        version: number(.version), name: "The saved state")
    } catch {
      throw ModelError(message: "\(error) Until then, changes will not be saved.", code: "newer")
    }
  }

  func decode<Value: Decodable>(_ findings: SavedDecoder.Findings) throws -> Value {
    _ = try envelope?.decodeNil(forKey: .value)  // It throws if there is no value.
    return try SavedDecoder(envelope?.superDecoder(forKey: .value) ?? Self.parse(data), findings)
      .decodeWhole(Value.self)
  }

  static func encode(_ value: some Encodable, version: Int) throws -> Data {
    try JSONEncoder.stable.encode(Contents(format: format.version, version: version, value: value))
  }

  /// A parsed document, to decode later.
  static func parse(_ bytes: some Sequence<UInt8>) throws -> any Decoder {
    try JSONDecoder.stable.decode(Document.self, from: bytes as? Data ?? Data(bytes)).decoder
  }
}

extension SavedFile.Contents: Encodable where Value: Encodable {}
