import Core

/// Server data by key, as part of the state. A ``QueryMiddleware`` fills it and empties it.
///
/// Reducers only say what they know, such as that a key is out of date. The middleware then starts
/// the requests, in the same commit.
public struct QueryCache<Key: Hashable & Sendable, Value: Equatable & Sendable>: StateValue {
  private var box: CopyOnWrite<CacheContents<Key, Value>> = CopyOnWrite(CacheContents())

  var contents: CacheContents<Key, Value> {
    @inline(__always) get { box.value }
    _modify { yield &box.value }
  }

  /// Makes an empty cache.
  public init() {}

  /// What is known about a key.
  public subscript(key: Key) -> QueryResult<Value> {
    let entry = contents.entries[id: key]
    return QueryResult(
      value: entry?.value, error: entry?.error, isFetching: contents.requests.ids.contains(key))
  }

  /// How a wanted key has ended: with a value that was fresh or has been fetched, or with an error.
  ///
  /// It is nil for a key that is not wanted or was deleted, and while a fetch is due or under way. So a query that
  /// depends on it never starts from a value that is about to be replaced, such as a restored one.
  public func outcome(of key: Key) -> Result<Value, ModelError>? {
    guard contents.wantedSet.contains(key), !contents.refetchesStale, !self[key].isFetching,
      let entry = contents.entries[id: key], !entry.needsFetch, entry.refetched == nil
    else { return nil }
    return entry.error.map { .failure($0) } ?? entry.value.map { .success($0) }
  }

  /// The keys that have an entry, oldest first.
  public var keys: EntityIDs<Key> { contents.entries.ids }

  /// Marks a key as out of date. Its value still shows, and a request under way starts again.
  /// It is fetched at once if it is wanted, and otherwise when it next is.
  public mutating func invalidate(_ key: Key) {
    contents.restartRequest(for: key, missing: .invalidation)
    contents.touch(key) { ($0.freshness, $0.needsFetch) = (.stale, true) }
  }

  /// Invalidates each key that matches. The value is nil if none has arrived yet.
  public mutating func invalidate(where isMatch: (Key, Value?) -> Bool) {
    for entry in contents.entries where isMatch(entry.id, entry.value) { invalidate(entry.id) }
  }

  /// Invalidates every key.
  public mutating func invalidateAll() { invalidate { _, _ in true } }

  /// Fetches the wanted keys that are stale or have failed, as on a return to the foreground.
  public mutating func refetchStale() { contents.refetchesStale = true }

  /// Stores a value that the server has just given, such as the reply to a write. It counts as
  /// fresh, and a request under way no longer counts.
  public mutating func set(_ value: Value, for key: Key) { replace(key, with: value) }

  /// Makes a change that the server has made too. A request under way may have missed it, and
  /// starts again. For a change that the server has yet to accept, use ``QueryEdits``.
  ///
  /// A list that loses a row is fetched again, since its later pages have moved.
  public mutating func update(_ key: Key, _ change: (inout Value) -> Void) {
    update(key, missing: .change, change)
  }

  /// Forgets every value and every request, as on signing out.
  public mutating func reset() {
    contents = CacheContents(
      requestCount: contents.requestCount, resetCount: contents.resetCount + 1)
  }

  /// An update that is kept, to be made again over the reply of a request that is left to finish.
  mutating func edit(_ key: Key, _ change: @escaping @Sendable (inout Value) -> Void) {
    update(key, missing: .invalidation, change)
    guard contents.requests.ids.contains(key) else { return }
    contents.entries[id: key]?.missedEdits.append(CacheEntry.MissedEdit(apply: change))
  }

  private mutating func update(
    _ key: Key, missing missed: CacheEntry<Key, Value>.Missed, _ change: (inout Value) -> Void
  ) {
    guard let old = contents.entries[id: key]?.value else {
      return contents.restartRequest(for: key, missing: .invalidation)
    }
    var new = old
    change(&new)
    contents.entries[id: key]?.value = new
    contents.restartRequest(for: key, missing: missed)
    if !contents.replaysVersion1, (new as? any PagedValue)?.hasShifted(since: old) == true {
      contents.touch(key) { $0.needsFetch = true }
    } else if !contents.wantedSet.contains(key) {
      contents.touched.append(key)
    }
  }

  /// With nil, the server is known to have nothing under the key.
  mutating func replace(_ key: Key, with value: Value?) {
    contents.requests.remove(id: key)
    contents.entries.upsert(
      CacheEntry(
        id: key, value: value, arrival: contents.requestCount,
        freshness: value == nil ? .stale : .justSet, needsFetch: false))
    contents.touched.append(key)
  }
}

extension QueryCache: CustomReflectable, HidesNoNaN {
  /// Shows the entries and the requests.
  public var customMirror: Mirror { box.mirror(as: self) }
}
