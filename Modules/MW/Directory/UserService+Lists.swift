import Foundation

/// A source implements either `list` or `records`, and these make the other from it.
extension UserService {
  /// Gives what ``list(_:receive:)`` gives, encoded again as JSON with its keys sorted.
  public func records(receive: (Page<RawJSON>) -> Bool) async throws {
    try await list(AnyRecord.self) {
      receive(Page(records: $0.records.map(\.json), total: $0.total, hasMore: $0.hasMore))
    }
  }

  /// Decodes what ``records(receive:)`` gives. An error's message calls the source `name`.
  ///
  /// An id that comes twice in one page is an error. One that comes again in a later page is left
  /// out, since pages shift when a user is added meanwhile.
  package func decodeRecords<User: SourceRecord>(
    from name: String, receive: (Page<User>) -> Bool
  ) async throws {
    var seen = Set<TextOrNumber>()
    try await eachPage { page in
      let users = try RawJSON(elements: page.records).decode([User].self, from: name)
      var ids = Set<TextOrNumber>()
      if let id = users.compactMap(\.id).first(where: { !ids.insert($0).inserted }) {
        throw ServiceError.sharedID(id.text, in: name)
      }
      let new = users.filter { $0.id.map { seen.insert($0).inserted } ?? true }
      return receive(Page(records: new, total: page.total, hasMore: page.hasMore))
    }
  }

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
}

extension UserService {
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

/// Any JSON. A decoder keeps no order, so an object's keys come out sorted.
private struct AnyRecord: SourceRecord {
  let json: RawJSON

  var id: TextOrNumber? { try? json["id"]?.decode(TextOrNumber.self, from: "id") }

  init(from decoder: any Decoder) throws {
    let value = try decoder.singleValueContainer()
    if value.decodeNil() {
      json = .null
    } else if let text = try? value.decode(String.self) {
      json = RawJSON(text: text)
    } else if let flag = try? value.decode(Bool.self) {
      json = try RawJSON(encoding: flag)
    } else if let number = try? value.decode(Decimal.self) {
      json = try RawJSON(encoding: number)
    } else if let elements = try? value.decode([AnyRecord].self) {
      json = RawJSON(elements: elements.map(\.json))
    } else {
      let members = try value.decode([String: AnyRecord].self).sorted { $0.key < $1.key }
      json = RawJSON(members: members.map { ($0.key, $0.value.json) })
    }
  }
}
