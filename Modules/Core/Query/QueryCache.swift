import Core

/// Server data by key, as part of the state. A ``QueryMiddleware`` fills it and empties it.
///
/// Reducers only say what they know, such as that a key is out of date. The middleware then starts
/// the requests, in the same commit.
public struct QueryCache<Key: Hashable & Sendable, Value: Equatable & Sendable>: StateValue {
  var entries: EntityTable<Entry> = []
  /// The requests under way. The middleware runs one effect for each, and cancels one that is gone.
  var requests: EntityTable<Request> = []
  var requestCount: Int = 0
  var wanted: WantedKeys<Key> = WantedKeys([])
  var unwanted: UnwantedKeys<Key> = UnwantedKeys()
  /// The keys to look at in the next update, which knows the time and what is wanted.
  var touched: [Key] = []
  var refetchesStale: Bool = false

  /// Makes an empty cache.
  public init() {}

  /// What is known about a key.
  public subscript(key: Key) -> QueryResult<Value> {
    let entry = entries[id: key]
    return QueryResult(
      value: entry?.value, error: entry?.error, isFetching: requests.ids.contains(key))
  }

  /// The keys that have an entry, oldest first.
  package var keys: EntityIDs<Key> { entries.ids }

  /// Marks a key as out of date. Its value still shows, and a request under way no longer counts.
  /// It is fetched at once if it is wanted, and otherwise when it next is.
  public mutating func invalidate(_ key: Key) {
    requests.remove(id: key)
    touch(key) { ($0.freshness, $0.needsFetch) = (.stale, true) }
  }

  /// Invalidates each key that matches. The value is nil if none has arrived yet.
  public mutating func invalidate(where isMatch: (Key, Value?) -> Bool) {
    for entry in entries where isMatch(entry.id, entry.value) { invalidate(entry.id) }
  }

  /// Invalidates every key.
  public mutating func invalidateAll() { invalidate { _, _ in true } }

  /// Fetches the wanted keys that are stale or have failed, as on a return to the foreground.
  public mutating func refetchStale() { refetchesStale = true }

  /// Stores a value that the server has just given, such as the reply to a write. It counts as
  /// fresh, and a request under way no longer counts.
  public mutating func set(_ value: Value, for key: Key) {
    requests.remove(id: key)
    entries.upsert(Entry(id: key, value: value, freshness: .justSet, needsFetch: false))
    touched.append(key)
  }

  /// Makes a change that the server has made too. A request under way may have missed it, and
  /// starts again. For a change that the server has yet to accept, use ``QueryEdits``.
  public mutating func update(_ key: Key, _ change: (inout Value) -> Void) {
    let request = requests.remove(id: key)
    if var value = entries[id: key]?.value.take() {
      change(&value)
      entries[id: key]?.value = value
    }
    if let request { touch(key) { $0.needsFetch = $0.needsFetch || !request.isForNextPage } }
  }

  /// Forgets every value and every request, as on signing out.
  public mutating func reset() {
    let count = requestCount
    self = QueryCache()
    requestCount = count
  }

  mutating func touch(_ key: Key, _ change: (inout Entry) -> Void) {
    guard var entry = entries[id: key] else { return }
    change(&entry)
    entries.upsert(entry)
    touched.append(key)
  }
}
