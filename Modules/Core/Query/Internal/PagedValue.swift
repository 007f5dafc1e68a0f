import Core

/// Lets the cache's reducer, which knows nothing of its values, work with the pages of a list.
/// Each `Value` here is the list's own type.
protocol PagedValue {
  var hasMore: Bool { get }
  var pageCount: Int { get }

  /// `replacesRows` says which wins for a row that both have.
  func appending<Value>(_ page: Value, replacesRows: Bool) -> Value?
  /// What to show while a refetch that has brought these pages goes on. Nil if it is done.
  func followedByRest<Value>(of old: Value?) -> Value?
  /// Whether a row has left since `old`, so that an offset or a page number would now skip one.
  func hasShifted<Value>(since old: Value) -> Bool
}

extension Pages: PagedValue {
  func appending<Value>(_ page: Value, replacesRows: Bool) -> Value? {
    guard let page = page as? Self else { return nil }
    var pages = self
    for row in page.rows where replacesRows || !rows.ids.contains(row.id) { pages.rows.upsert(row) }
    (pages.next, pages.pageCount) = (page.next, pageCount + 1)
    return pages as? Value
  }

  func followedByRest<Value>(of old: Value?) -> Value? {
    guard var old = old as? Self, hasMore, pageCount < old.pageCount else { return nil }
    let rest = old.rows.filter { !rows.ids.contains($0.id) }
    old.rows = rows
    old.rows.upsert(contentsOf: rest)
    return old as? Value
  }

  func hasShifted<Value>(since old: Value) -> Bool {
    guard let old = old as? Self, hasMore || pageCount > 1 else { return false }
    return rows.changedIDs(since: old.rows).contains { !rows.ids.contains($0) }
  }
}
