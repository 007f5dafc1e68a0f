/// A source that can make many writes as one, and knows what it then holds.
package protocol AtomicUserService: UserService {
  /// Makes all the edits or none, and returns what each did, or nil where it had nothing to do.
  ///
  /// New ids are numbers above `highestID`. At the last moment it tells `willWrite`, which may still
  /// call the edits off by throwing.
  func write(
    _ edits: [RecordEdit], highestID: Int, willWrite: ([RecordChange?]) async throws -> Void
  ) async throws -> [RecordChange?]
}

/// One record's part in a write.
package struct RecordEdit {
  /// The id of the record; nil for a new one.
  package let id: String?
  /// Where the record goes if it is new. Nil is last.
  package let position: Int?
  /// Whether it is an error that nobody has the id.
  package let needsRecord: Bool
  /// Gives the record as it should be, from the record as it is. Nil stands for none, both ways.
  package let change: (RawJSON?) throws -> RawJSON?

  package init(
    id: String?, position: Int? = nil, needsRecord: Bool = true,
    change: @escaping (RawJSON?) throws -> RawJSON?
  ) {
    (self.id, self.position, self.needsRecord, self.change) = (id, position, needsRecord, change)
  }
}
