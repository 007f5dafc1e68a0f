import Core

/// The part of a list that has been loaded, as the value of a ``QueryCache``.
public struct Pages<Row: Identifiable & Equatable & Sendable, Cursor: Equatable & Sendable>:
  StateValue
where Row.ID: Sendable {
  /// The rows of all the pages. One that the server sent twice keeps its first place.
  public var rows: EntityTable<Row>
  /// What to ask the server for next, or nil at the end of the list.
  public internal(set) var next: Cursor?
  /// How many pages have been loaded. A refetch asks for as many.
  var pageCount: Int = 1

  /// Makes one page.
  public init(_ rows: some Sequence<Row>, next: Cursor?) {
    (self.rows, self.next) = (EntityTable(rows), next)
  }

  /// Whether there is another page.
  public var hasMore: Bool { next != nil }
}

extension Pages: Codable where Row: Codable, Cursor: Codable {}

extension QueryCache {
  /// Fetches the next page of a list. It does nothing before the first page, after the last, or
  /// while a next page is already on its way.
  public mutating func loadMore<Row, Cursor>(_ key: Key) where Value == Pages<Row, Cursor> {
    guard let entry = contents.entries[id: key], entry.value?.hasMore == true, !entry.needsNextPage
    else { return }
    contents.touch(key) { $0.needsNextPage = true }
  }
}
