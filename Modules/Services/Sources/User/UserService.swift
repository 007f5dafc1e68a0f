/// A directory of users. It knows a record's `id`, and leaves the other fields to the caller.
public protocol UserService: Sendable {
  /// Reads the users in order, a page at a time, for as long as `receive` returns true.
  ///
  /// Each record is the source's own text. There is at least one page, which may be empty.
  func records(receive: (Page<RawJSON>) -> Bool) async throws

  /// Returns the record of the current user.
  func currentUser() async throws -> RawJSON

  /// Returns the record with this id, or throws a ``ServiceError`` of the kind `notFound`.
  func user(id: String) async throws -> RawJSON

  /// Adds a record, which gets an id if it has none. A source that keeps an order puts it at
  /// `position`, or last.
  func add(_ record: RawJSON, at position: Int?) async throws -> RecordChange

  /// Replaces a record with what `change` makes of it, or deletes it if that is nil.
  ///
  /// If `change` throws, nothing is written.
  func update(id: String, _ change: (RawJSON) throws -> RawJSON?) async throws -> RecordChange
}

/// Some of a source's records.
public struct Page<Record: Sendable>: Sendable {
  /// The records, in the source's order.
  public var records: [Record]
  /// How many records all the pages hold, if the source says.
  public var total: Int?
  /// Whether the source offers another page.
  public var hasMore: Bool
  /// Whether the source was asked to start after its first user.
  package var skipsUsers: Bool = false

  /// Creates a page.
  public init(records: [Record], total: Int? = nil, hasMore: Bool = false) {
    self.records = records
    self.total = total
    self.hasMore = hasMore
  }
}

/// What one write did, as far as the source has said: enough to reverse it.
public struct RecordChange: Equatable, Codable, Sendable {
  /// The whole record before the write; nil if it was added.
  public var before: RawJSON?
  /// The whole record after the write; nil if it was deleted.
  public var after: RawJSON?
  /// The record's place, counted from 0, in a source that keeps an order.
  public var position: Int?

  /// Creates a change.
  public init(before: RawJSON? = nil, after: RawJSON? = nil, position: Int? = nil) {
    self.before = before
    self.after = after
    self.position = position
  }
}
