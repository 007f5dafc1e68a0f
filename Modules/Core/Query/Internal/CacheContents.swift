import Core

/// The inside of a ``QueryCache``, and what it does for each of its own actions.
struct CacheContents<Key: Hashable & Sendable, Value: Equatable & Sendable>: StateValue {
  typealias Entry = CacheEntry<Key, Value>

  struct Request: StateValue, Identifiable {
    let id: Key
    let number: Int
    let part: Entry.Part
  }

  var entries: EntityTable<Entry> = []
  /// The requests under way. The middleware runs one effect for each, and cancels one that is gone.
  var requests: EntityTable<Request> = []
  var requestCount: Int = 0
  var resetCount: Int = 0
  /// The keys that were wanted at the last update, in their order and as a set.
  var wanted: [Key] = []
  var wantedSet: Set<Key> = []
  var unwanted: UnwantedKeys<Key> = UnwantedKeys()
  /// The keys to look at in the next update, which knows the time and what is wanted.
  var touched: [Key] = []
  var refetchesStale: Bool = false
  /// Set while a recording of version 1 is replayed. Its replies fit only the requests that were made
  /// then: each change restarted one, and neither a lost row nor a failure led to another.
  var replaysVersion1: Bool = false

  func needsUpdate(wanted keys: [Key]) -> Bool {
    !touched.isEmpty || refetchesStale || keys != wanted && Set(keys) != wantedSet
  }

  mutating func touch(_ key: Key, _ change: (inout Entry) -> Void) {
    guard var entry = entries[id: key] else { return }
    change(&entry)
    entries.upsert(entry)
    touched.append(key)
  }

  /// Starts the request under way again, since it may have missed something. The fourth in a row is
  /// left to finish first, or changes that come faster than replies would keep every reply away.
  mutating func restartRequest(for key: Key, missing missed: Entry.Missed) {
    let request = requests[id: key]
    guard let entry = entries[id: key], request != nil || entry.refetched != nil else { return }
    let isEnded = request != nil && (entry.restarts < 3 || replaysVersion1)
    if isEnded { requests.remove(id: key) }
    touch(key) {
      ($0.restarts, $0.missed) = ($0.restarts + (isEnded ? 1 : 0), max($0.missed, missed))
      $0.needsFetch = $0.needsFetch || $0.isHalfFetched || !isEnded
    }
  }

  /// Catches up with what reducers have done, and with what is wanted now. Only this adds requests.
  mutating func catchUp(wanted keys: [Key], now: Duration, staleAfter: Duration, keepBytes: Int?) {
    replaysVersion1 = keepBytes == nil
    let before = (list: exchange(&wanted, with: keys), set: exchange(&wantedSet, with: Set(keys)))
    for key in touched where entries[id: key]?.freshness == .justSet {
      entries[id: key]?.freshness = .since(now)
    }
    let toCheck = keys.filter { refetchesStale || !before.set.contains($0) }
    for key in toCheck {
      unwanted.remove(key)
      var entry = entries[id: key] ?? Entry(id: key)
      if entry.isHalfFetched, requests.ids.contains(key) || entry.refetched != nil {
        entry.outlastsFailure = entry.outlastsFailure || refetchesStale && !replaysVersion1
      } else if entry.isHalfFetched || !entry.isFresh(at: now, staleAfter: staleAfter) {
        entry.needsFetch = true
      }
      entries.upsert(entry)
    }
    for key in before.list + touched where !wantedSet.contains(key) {
      if !requests.ids.contains(key) { entries[id: key]?.refetched = nil }
      if let bytes = entries[id: key]?.weigh() { unwanted.insert(key, bytes: bytes, since: now) }
    }
    for key in toCheck + touched where wantedSet.contains(key) { startRequestIfNeeded(for: key) }
    (touched, refetchesStale) = ([], false)
    drop(unwanted.removeOldest(beyond: keepBytes ?? .max))
  }

  mutating func receive(_ value: Value, for key: Key, request number: Int, now: Duration) {
    guard let request = endRequest(number, for: key), var entry = entries[id: key] else { return }
    let old = entry.value
    entry.receive(value, as: request.part, now: now)
    if entry.value != old { entry.arrival = number }
    entries.upsert(entry)
    let hasMoreToDo = entry.needsFetch || entry.needsNextPage || entry.refetched != nil
    if hasMoreToDo || !wantedSet.contains(key) { touched.append(key) }
  }

  mutating func fail(_ key: Key, request number: Int, with error: ModelError) {
    guard endRequest(number, for: key) != nil else { return }
    entries[id: key]?.fail(with: error)
    if replaysVersion1 { entries[id: key]?.isHalfFetched = false }
    if entries[id: key]?.needsFetch == true { touched.append(key) }
  }

  /// A request under way is left alone, or a slow server would never get to answer.
  mutating func poll() {
    for key in wanted where !requests.ids.contains(key) { touch(key) { $0.needsFetch = true } }
  }

  mutating func drop(unwantedSince time: Duration) { drop(unwanted.removeAll(upTo: time)) }

  private mutating func drop(_ keys: [Key]) {
    for key in keys {
      entries.remove(id: key)
      requests.remove(id: key)
    }
  }

  private mutating func startRequestIfNeeded(for key: Key) {
    guard !requests.ids.contains(key), let part = entries[id: key]?.beginRequest() else { return }
    requestCount += 1
    requests.upsert(Request(id: key, number: requestCount, part: part))
  }

  private mutating func endRequest(_ number: Int, for key: Key) -> Request? {
    requests[id: key]?.number == number ? requests.remove(id: key) : nil
  }
}
