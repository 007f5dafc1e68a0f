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
  /// Adds a record, and first tells `willWrite` of it. If the source does not announce its writes,
  /// the record is told as it was given, without the id that the source will choose.
  package func add(
    _ record: RawJSON, at position: Int?, willWrite: (RecordChange) async -> Void
  ) async throws -> RecordChange {
    if let source = self as? any AnnouncingUserService {
      return try await source.add(record, at: position, announce: willWrite)
    }
    await willWrite(RecordChange(after: record, position: position))
    return try await add(record, at: position)
  }

  /// Updates a record, and first tells `willWrite` of the change. If the source does not announce
  /// its writes, that costs one more read.
  package func update(
    id: String, _ change: (RawJSON) throws -> RawJSON?, willWrite: (RecordChange) async -> Void
  ) async throws -> RecordChange {
    if let source = self as? any AnnouncingUserService {
      return try await source.update(id: id, change, announce: willWrite)
    }
    let before = try await user(id: id)
    await willWrite(RecordChange(before: before, after: try change(before)))
    return try await update(id: id, change)
  }
}
