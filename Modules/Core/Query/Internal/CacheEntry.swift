import Core

/// What a cache knows about one key, and what it still has to fetch for it.
struct CacheEntry<Key: Hashable & Sendable, Value: Equatable & Sendable>: StateValue, Identifiable {
  enum Freshness: StateValue {
    case stale
    /// A reducer has set the value, and could not know the time.
    case justSet
    case since(Duration)
  }

  /// What a request asks for.
  enum Part: StateValue {
    /// The value, or the first page of a list.
    case start
    /// The page after those that a refetch has brought so far.
    case rest
    /// The page after all that are loaded.
    case nextPage
  }

  /// What the request under way may have missed.
  enum Missed: Comparable, Sendable {
    case nothing
    case invalidation
    /// A change that the cached value already has, and that cannot be made again.
    case change
  }

  /// An accepted edit, to make again over a reply that may lack it. Their number tells two lists apart.
  struct MissedEdit: StateValue {
    let apply: @Sendable (inout Value) -> Void

    static func == (left: Self, right: Self) -> Bool { true }
  }

  let id: Key
  var value: Value? { didSet { bytes = nil } }
  /// The value's size, once it has been estimated.
  var bytes: Int?
  /// The number of the request that last brought another value. It is 0 for a restored one.
  var arrival: Int = 0
  /// Whether it is a list that has never been fetched, and has only the rows that were added to it.
  var holdsOnlyAdds: Bool = false
  var error: ModelError?
  var freshness: Freshness = .stale
  /// Whether to fetch it from the start as soon as it is wanted and has no request.
  var needsFetch: Bool = true
  /// Holds from the call of `loadMore` until that page has come or failed.
  var needsNextPage: Bool = false
  /// Whether a fetch from the start has begun, and has not reached its end.
  var isHalfFetched: Bool = false
  /// Whether `refetchStale` was called during the request under way.
  var outlastsFailure: Bool = false
  /// The pages that a refetch has brought so far.
  var refetched: Value?
  /// How many requests in a row were ended by a change.
  var restarts: Int = 0
  var missed: Missed = .nothing
  var missedEdits: [MissedEdit] = []

  func isFresh(at now: Duration, staleAfter: Duration) -> Bool {
    // A later time than now is from the clock of another store.
    guard error == nil, case .since(let time) = freshness else { return false }
    return time <= now && now - time < staleAfter
  }

  mutating func weigh() -> Int {
    let size = bytes ?? value.map(estimatedBytes) ?? 0
    bytes = size
    return size + MemoryLayout<Self>.stride
  }

  /// Takes note that a request begins, if one is needed, and says what it asks for.
  mutating func beginRequest() -> Part? {
    guard needsFetch || needsNextPage || refetched != nil else { return nil }
    if !needsFetch, refetched == nil, (value as? any PagedValue)?.hasMore != true {
      needsNextPage = false
      return nil
    }
    (error, missed, missedEdits, outlastsFailure) = (nil, .nothing, [], false)
    // A next page alone would hide the failure of the last refetch.
    if needsFetch || isHalfFetched && refetched == nil {
      (needsFetch, isHalfFetched, refetched) = (false, true, nil)
      return .start
    }
    guard let done = refetched as? any PagedValue, let all = value as? any PagedValue else {
      return .nextPage
    }
    // The reader waits for a refetch that is nearly done, but not for a long one.
    return needsNextPage && all.hasMore && all.pageCount - done.pageCount > 2 ? .nextPage : .rest
  }

  mutating func receive(_ reply: Value, as part: Part, now: Duration) {
    if missed == .nothing { restarts = 0 }
    defer {
      let edits = exchange(&missedEdits, with: [])
      if missed != .change, !edits.isEmpty, var edited = value {
        for edit in edits { edit.apply(&edited) }
        value = edited
      }
    }
    if part == .nextPage {
      let pages = value as? any PagedValue
      value = pages?.appending(reply, replacesRows: missed != .change)
      needsNextPage = false
      return
    }
    let before = refetched.take() as? any PagedValue
    guard missed != .change else { return }
    let whole = before?.appending(reply, replacesRows: true) ?? reply
    if let partial = (whole as? any PagedValue)?.followedByRest(of: value) {
      (value, refetched) = (partial, whole)
    } else {
      (value, isHalfFetched, holdsOnlyAdds) = (whole, false, false)
      if missed == .nothing { freshness = .since(now) }
    }
  }

  mutating func fail(with error: ModelError) {
    (self.error, needsNextPage, refetched, restarts) = (error, false, nil, 0)
    needsFetch = needsFetch || outlastsFailure
  }
}
