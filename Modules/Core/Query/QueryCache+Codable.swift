import Core

extension QueryCache: Codable where Key: Codable, Value: Codable {
  private struct Saved: Codable {
    let key: Key
    let value: Value
  }

  private enum Field: CodingKey { case version, entries }

  private static var version: Int { 1 }

  /// Reads the values. Each shows at once and counts as stale.
  public init(from decoder: any Decoder) throws {
    let fields = try decoder.container(keyedBy: Field.self)
    guard try fields.decode(Int.self, forKey: .version) <= Self.version else {
      throw DecodingError.dataCorruptedError(
        forKey: .version, in: fields,
        debugDescription: "A newer version of this program saved the cache. Update it.")
    }
    let saved = try fields.decode([Saved].self, forKey: .entries)
    self.init()
    entries = EntityTable(saved.map { Entry(id: $0.key, value: $0.value) })
    touched = Array(entries.ids)
  }

  /// Writes the values alone: no request, error or time.
  ///
  /// So a recording replays exactly only if the caches in its first state were empty or had just
  /// been decoded. A value that was put there with ``set(_:for:)`` is fresh in the run and stale in
  /// the replay.
  public func encode(to encoder: any Encoder) throws {
    var fields = encoder.container(keyedBy: Field.self)
    try fields.encode(Self.version, forKey: .version)
    let saved = entries.compactMap { entry in entry.value.map { Saved(key: entry.id, value: $0) } }
    try fields.encode(saved, forKey: .entries)
  }
}
