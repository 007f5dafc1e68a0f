import Services

/// A source of users whose writes are noted in a journal.
package struct JournaledUsers: UserService {
  private let users: any UserService
  private let journal: UndoJournal
  private let warn: @Sendable (String) -> Void

  /// A journal that fails neither stops a write nor makes it look failed: `warn` is told.
  package init(
    _ users: any UserService, journal: UndoJournal, warn: @escaping @Sendable (String) -> Void
  ) {
    self.users = users
    self.journal = journal
    self.warn = warn
  }

  package func list<User: SourceRecord>(
    _ type: User.Type, receive: (Page<User>) -> Bool
  ) async throws {
    try await users.list(type, receive: receive)
  }

  package func currentUser() async throws -> RawJSON { try await users.currentUser() }

  package func user(id: String) async throws -> RawJSON { try await users.user(id: id) }

  package func add(_ record: RawJSON, at position: Int?) async throws -> RecordChange {
    try await noting { try await users.add(record, at: position) }
  }

  package func update(
    id: String, _ change: (RawJSON) throws -> RawJSON?
  ) async throws -> RecordChange {
    try await noting { try await users.update(id: id, change) }
  }

  private func noting(_ write: () async throws -> RecordChange) async throws -> RecordChange {
    var (wasTried, made) = (false, RecordChange?.none)
    var problem: (any Error)?
    do {
      try await journal.update { writes in
        wasTried = true
        writes.append(try await write())
        made = writes.last
      }
    } catch {
      if error is CancellationError || wasTried && made == nil { throw error }
      problem = error
    }
    let change = if let made { made } else { try await write() }
    if let problem { warn("The write was made, but undo will not know of it. \(problem)") }
    return change
  }
}
