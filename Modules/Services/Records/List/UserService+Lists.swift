import Services

extension UserService {
  /// Reads what ``records(receive:)`` gives, for a `receive` that may throw.
  package func eachPage(_ receive: (Page<RawJSON>) throws -> Bool) async throws {
    var failure: (any Error)?
    try await records { page in
      do {
        return try receive(page)
      } catch {
        failure = error
        return false
      }
    }
    if let failure { throw failure }
  }

  /// A file's list is the records themselves. A server's may hold only part of each.
  package var listsWholeRecords: Bool { self is any AtomicUserService }

  /// Reads every page, and returns the records that pass the test.
  package func allRecords(where isWanted: (RawJSON) -> Bool = { _ in true }) async throws
    -> [RawJSON]
  {
    var found: [RawJSON] = []
    try await records { page in
      found += page.records.filter(isWanted)
      return true
    }
    return found
  }
}
