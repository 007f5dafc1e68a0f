import Core

/// The part of a list that has been loaded, as the value of a ``QueryCache``.
public struct Pages<Row: Identifiable & Equatable & Sendable, Cursor: Equatable & Sendable>:
  StateValue
where Row.ID: Sendable {
  /// The rows of all the pages. One that the server sent twice keeps its first place.
  public var rows: EntityTable<Row>
  /// What to ask the server for next, or nil at the end of the list.
  public private(set) var next: Cursor?
  /// How many pages have been loaded. A refetch asks for as many.
  private(set) var pageCount: Int = 1

  /// Makes one page.
  public init(_ rows: some Sequence<Row>, next: Cursor?) {
    (self.rows, self.next) = (EntityTable(rows), next)
  }

  /// Whether there is another page.
  public var hasMore: Bool { next != nil }

  mutating func append(_ page: Self) {
    rows.upsert(contentsOf: page.rows)
    (next, pageCount) = (page.next, pageCount + 1)
  }
}

extension Pages: Codable where Row: Codable, Cursor: Codable {}

/// Lets the cache's reducer, which knows nothing of its values, add a page.
protocol PagedValue {
  var hasMore: Bool { get }
  func appending<Value>(_ page: Value) -> Value?
}

extension Pages: PagedValue {
  func appending<Value>(_ page: Value) -> Value? {
    guard let page = page as? Self else { return nil }
    var pages = self
    pages.append(page)
    return pages as? Value
  }
}

extension QueryCache {
  /// Fetches the next page of a list, after any refetch that is under way. It does nothing before
  /// the first page, after the last, or while a next page is already on its way.
  public mutating func loadMore<Row, Cursor>(_ key: Key) where Value == Pages<Row, Cursor> {
    guard let entry = entries[id: key], entry.value?.hasMore == true, !entry.needsNextPage else {
      return
    }
    touch(key) { $0.needsNextPage = true }
  }
}
