import Core
import Records
import Services
import Store

extension DirectoryMW {
  /// Sends the users page by page. They are held back while the order is not known, or a field
  /// that the query names has not been seen, so that a misspelling prints nothing, or it is
  /// not yet known who matches.
  func list(_ query: UserQuery, to dispatcher: Dispatcher<DirectoryAction>) async throws {
    let search = UserSearch(query.search)
    var (unseen, conditions) = (query.ownNames, query.conditions)
    var isInDoubt: Bool { conditions.contains(where: \.isInDoubt) }
    var reader = ListReader(layout: layout, buildsCatalog: !unseen.isEmpty)
    var (users, wanted) = ([UserModel](), max(query.limit ?? .max, 0))
    var reported: [String] = []
    var count = 0
    try await net.eachPage { page in
      // With nothing to narrow it, a list that is too long is known to be so at once.
      if query.conditions.isEmpty, query.search.isEmpty, net.listsWholeRecords {
        try ListReader.requireRoom(for: min(page.total ?? 0, query.order.isEmpty ? wanted : .max))
      }
      for record in page.records {
        if users.count >= wanted, query.order.isEmpty, unseen.isEmpty, !isInDoubt { break }
        guard var user = reader.read(record) else { continue }
        let wasInDoubt = isInDoubt
        conditions.learn(from: user)
        if wasInDoubt, !isInDoubt { users = users.filter(conditions.hold) }
        guard search.matches(user), isInDoubt || conditions.hold(for: user) else { continue }
        if query.keepsText { user.recordText = Secret(record.description) }
        users.append(user)
      }
      try ListReader.requireRoom(for: count + users.count)
      if !unseen.isEmpty, let catalog = reader.builder?.catalog {
        unseen.removeAll(where: catalog.knows)
      }
      if reader.count == 0, !page.hasMore { unseen = [] }
      guard unseen.isEmpty, query.order.isEmpty && !isInDoubt || !page.hasMore else { return true }
      if isInDoubt { users = users.filter(conditions.hold) }
      if !query.order.isEmpty { users = users.sorted(by: query.order) }
      users.removeLast(max(users.count - wanted, 0))
      (wanted, count) = (wanted - users.count, count + users.count)
      if reader.warnings != reported {
        reported = reader.warnings
        dispatcher(.oddRecordsFound(reported))
      }
      let progress = ListProgress(
        read: reader.count, total: page.total, hasMore: page.hasMore && wanted > 0)
      dispatcher(.pageLoaded(exchange(&users, with: []), progress))
      return progress.hasMore
    }
    try reader.builder?.catalog.require(unseen)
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
