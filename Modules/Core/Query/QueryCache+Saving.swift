import Core

extension QueryCache: Restorable {
  /// Takes in a saved cache. Each of its values shows and counts as stale, unless this cache has
  /// one for that key already. Nothing is taken in if the cache has been reset since it was `initial`.
  public mutating func restore(_ saved: Self, initial: Self? = nil) {
    if let initial, initial.contents.resetCount != contents.resetCount { return }
    var entries = EntityTable<CacheEntry<Key, Value>>()
    for old in saved.contents.entries where old.value != nil {
      var entry = contents.entries[id: old.id] ?? CacheEntry(id: old.id)
      if entry.value == nil || entry.holdsOnlyAdds {
        (entry.value, entry.freshness, entry.holdsOnlyAdds) = (old.value, .stale, false)
        entry.bytes = old.bytes
        contents.touched.append(old.id)
      }
      entries.upsert(entry)
    }
    entries.upsert(contentsOf: contents.entries.filter { !entries.ids.contains($0.id) })
    contents.entries = entries
  }
}

extension QueryCache: Codable where Key: Codable, Value: Codable {
  private struct Saved: Codable {
    let key: Key
    let value: Value
  }

  private enum Field: CodingKey { case version, entries }

  /// Reads the values. Each shows at once and counts as stale.
  public init(from decoder: any Decoder) throws {
    let fields = try decoder.container(keyedBy: Field.self)
    try fields.refuseVersion(at: .version, above: 1, of: "The saved cache")
    self.init()
    for saved in try fields.decode([Saved].self, forKey: .entries) {
      var entry = CacheEntry(id: saved.key, value: saved.value)
      // A load runs outside the store's lock, so the estimate costs least here.
      _ = entry.weigh()
      contents.entries.upsert(entry)
    }
    contents.touched = Array(keys)
  }

  /// Writes the values alone: no request, error or time. The newest come last, so that the next
  /// launch drops them last.
  ///
  /// So a recording replays exactly only if the caches in its first state were empty or had just
  /// been decoded. A value that was put there with ``set(_:for:)`` is fresh in the run and stale in
  /// the replay.
  public func encode(to encoder: any Encoder) throws {
    var fields = encoder.container(keyedBy: Field.self)
    try fields.encode(1, forKey: .version)
    let saved = contents.entries.sorted { $0.arrival < $1.arrival }.compactMap { entry in
      entry.value.map { Saved(key: entry.id, value: $0) }
    }
    try fields.encode(saved, forKey: .entries)
  }
}
