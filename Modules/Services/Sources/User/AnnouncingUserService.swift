/// A source that announces each write at the last moment before it makes it. A journal can then
/// note the write first, and so knows of it even if the process ends before the reply.
package protocol AnnouncingUserService: UserService {
  func add(
    _ record: RawJSON, at position: Int?, announce: (RecordChange) async -> Void
  ) async throws -> RecordChange

  func update(
    id: String, _ change: (RawJSON) throws -> RawJSON?, announce: (RecordChange) async -> Void
  ) async throws -> RecordChange
}

/// A public source declares these two again, since outside programs cannot see this extension.
extension AnnouncingUserService {
  package func add(_ record: RawJSON, at position: Int?) async throws -> RecordChange {
    try await add(record, at: position, announce: { _ in })
  }

  package func update(
    id: String, _ change: (RawJSON) throws -> RawJSON?
  ) async throws -> RecordChange {
    try await update(id: id, change, announce: { _ in })
  }
}

extension UserService {
  /// Updates the record with an id or, with no id, adds the one that `change` makes of nil.
  ///
  /// `willWrite` is told first. If the source does not announce its writes, that costs an update
  /// one more read, and an add is told without the id that the source will choose.
  package func write(
    id: String?, _ change: (RawJSON?) throws -> RawJSON?,
    willWrite: ((RecordChange) async -> Void)? = nil
  ) async throws -> RecordChange {
    let announcer = self as? any AnnouncingUserService
    guard let id else {
      let record = try change(nil) ?? .emptyObject
      if let announcer, let willWrite {
        return try await announcer.add(record, at: nil, announce: willWrite)
      }
      await willWrite?(RecordChange(after: record))
      return try await add(record, at: nil)
    }
    if let willWrite {
      if let announcer { return try await announcer.update(id: id, change, announce: willWrite) }
      let before = try await user(id: id)
      await willWrite(RecordChange(before: before, after: try change(before)))
    }
    return try await update(id: id, change)
  }
}
