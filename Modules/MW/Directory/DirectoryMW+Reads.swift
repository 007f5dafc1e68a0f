import Core
import Records
import Services
import Store

extension DirectoryMW {
  /// Sends the users page by page.
  func list(_ query: UserQuery, to dispatcher: Dispatcher<DirectoryAction>) async throws {
    var (selection, reported) = (Selection(query, layout: layout), [String]())
    try await net.eachPage { page in
      // With nothing to narrow it, a file that is too long is known to be so at once.
      if query.conditions.isEmpty, query.search.isEmpty, net.listsWholeRecords {
        let count = page.total ?? 0
        try ListReader.requireRoom(for: query.order.isEmpty ? min(count, selection.wanted) : count)
      }
      guard let users = try selection.take(page) else { return true }
      if selection.reader.warnings != reported {
        reported = selection.reader.warnings
        dispatcher(.oddRecordsFound(reported))
      }
      let progress = ListProgress(
        read: selection.reader.count, total: page.total,
        hasMore: page.hasMore && selection.wanted > 0)
      dispatcher(.pageLoaded(users, progress))
      return progress.hasMore
    }
    try selection.requireFields()
  }

  /// The record with this id, or else the only one with this email or username.
  func find(_ text: String) async throws -> RawJSON {
    do {
      return try await net.user(id: text)
    } catch let error as ServiceError where error.kind == .notFound && !text.isEmpty {
      let found = try await records(ofEmailOrUsername: Cell(text))
      guard let record = found.first else { throw error }
      guard found.count == 1 else {
        let ids = found.prefix(5).map { layout.id(of: $0) ?? "none" }.joined(separator: ", ")
        throw ModelError(nil, "\(found.count) users have \"\(text)\". Name one by id: \(ids).")
      }
      return record
    }
  }

  /// A source that gives no list has nobody to find. One whose list is cut may have.
  private func records(ofEmailOrUsername cell: Cell) async throws -> [RawJSON] {
    do {
      return try await net.allRecords { record in
        let user = layout.user(record)
        return [user.email, user.username].contains {
          $0.map { cell.likeness(to: $0, ignoringCase: true) } == .same
        }
      }
    } catch let error as ServiceError where [.notFound, .unauthorized].contains(error.kind) {
      return []
    }
  }
}
