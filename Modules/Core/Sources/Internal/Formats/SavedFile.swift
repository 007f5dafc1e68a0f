import Foundation

/// The bytes of persisted state: `{"format": 1, "version": 0, "value": …}`. The format is that of
/// this envelope. The version is that of the app's value, and counts its migrations.
package struct SavedFile {
  /// What the bytes gave.
  package struct Opened<Value> {
    package let value: Value
    let isMigrated: Bool
    /// Lists the paths of the keys that no type reads. That may take longer than the load did.
    package let findUnread: @Sendable () -> [String]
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
  package static func open<Value: Codable & Sendable>(
    _ data: Data, initial: Value, migrations: [Migration]
  )
    throws(ModelError) -> Opened<Value>
  {
    let file = SavedFile(data)
    try file.refuseIfNewer(than: migrations)
    // Noting what is read nearly doubles the time of a load. So a file that needs no migration, default
    // or missing secret is decoded plainly, and looked at again only before it is replaced.
    guard (try? file.envelope?.decode(Int.self, forKey: .version)) == migrations.count,
      data.range(of: Data(Secret.placeholder.utf8)) == nil,
      let value = try? file.envelope.map({ try $0.decode(Value.self, forKey: .value) })
    else { return try file.openCarefully(initial: initial, migrations: migrations) }
    return Opened(value: value, isMigrated: false) {
      if (try? encode(value, version: migrations.count)) == data { return [] }
      return (try? SavedFile(data).openCarefully(initial: initial, migrations: migrations))?
        .findUnread() ?? ["value"]
    }
  }

  private func openCarefully<Value: Decodable>(initial: Value, migrations: [Migration])
    throws(ModelError) -> Opened<Value>
  {
    let findings = SavedDecoder.Findings(initial: initial)
    do {
      let steps = migrations.dropFirst(
        Int(try envelope?.decode(UInt32.self, forKey: .version) ?? 0))
      let value: Value = try steps.reduce(self) { SavedFile(try $1.migrate($0, findings)) }.decode(
        findings)
      return Opened(value: value, isMigrated: !steps.isEmpty || envelope == nil) {
        [unread = findings.unread] in unread
      }
    } catch let missing as SavedDecoder.NoDefault {
      throw ModelError(
        message: "\(missing) Until then, changes will not be saved.", code: "incomplete")
    } catch DecodingError.dataCorrupted(let context)
      where (context.underlyingError as? ModelError)?.code == "newer"
    {
      throw ModelError(
        message: "\(context.debugDescription) Until then, changes will not be saved.", code: "newer"
      )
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
