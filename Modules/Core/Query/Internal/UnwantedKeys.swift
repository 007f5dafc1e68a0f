import Core

/// The keys of the entries that nobody wants, in the order in which they will be dropped.
struct UnwantedKeys<Key: Hashable & Sendable>: StateValue {
  private struct Row: StateValue, Identifiable {
    let id: Key
    let since: Duration
    let bytes: Int
  }

  private var rows: EntityTable<Row> = []
  private var bytes: Int = 0

  var oldest: Duration? { rows.first?.since }

  /// A key that is here already keeps its time.
  mutating func insert(_ key: Key, bytes size: Int, since time: Duration) {
    let old = rows[id: key]
    bytes += size - (old?.bytes ?? 0)
    rows.upsert(Row(id: key, since: old?.since ?? time, bytes: size))
  }

  mutating func remove(_ key: Key) { bytes -= rows.remove(id: key)?.bytes ?? 0 }

  mutating func removeAll(upTo time: Duration) -> [Key] {
    removeOldest { $0.oldest ?? time <= time }
  }

  /// The newest stays whatever its size, since the user may come straight back to it.
  mutating func removeOldest(beyond limit: Int) -> [Key] {
    removeOldest { $0.bytes > limit && $0.rows.count > 1 }
  }

  private mutating func removeOldest(while goesOn: (Self) -> Bool) -> [Key] {
    var keys: [Key] = []
    while goesOn(self), let key = rows.first?.id {
      remove(key)
      keys.append(key)
    }
    return keys
  }
}
