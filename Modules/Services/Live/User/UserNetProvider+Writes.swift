import Foundation
import Records
import Services

/// A write is sent once, and what it returns is the record as the server then holds it.
extension UserNetProvider: AnnouncingUserService {
  /// Apache renames the ETag of a reply that it compresses, and then matches no `If-Match` to it.
  private static let uncompressed: [String: String] = ["accept-encoding": "identity"]

  public func add(_ record: RawJSON, at position: Int?) async throws -> RecordChange {
    try await add(record, at: position, announce: { _ in })
  }

  public func update(
    id: String, _ change: (RawJSON) throws -> RawJSON?
  ) async throws -> RecordChange {
    try await update(id: id, change, announce: { _ in })
  }

  package func add(
    _ record: RawJSON, at position: Int?, announce: (RecordChange) async -> Void
  ) async throws -> RecordChange {
    let (url, sent, record) = (collection, record, record.withoutSecrets())
    await announce(RecordChange(after: record))
    let response = try await send("POST", url, sent).accepted()
    let reply = try? response.record(layout)
    if let reply, layout.id(of: reply) != nil, reply.hasEveryKey(of: record) {
      return RecordChange(after: reply)
    }
    if let id = reply.flatMap(layout.id) ?? response.createdID {
      var record = record
      let slot = reply.flatMap(layout.idSlot) ?? (["id"], RawJSON(text: id))
      record.set(slot.value, at: slot.path)
      return RecordChange(after: await readBack(id: id, expecting: record, reply: reply))
    }
    // A redirect may have turned the POST into a GET of the list, or of a sign-in page.
    guard response.url == url else {
      throw response.unconfirmed("was reached by a redirect, and answered no user")
    }
    return RecordChange(after: record)
  }

  package func update(
    id: String, _ change: (RawJSON) throws -> RawJSON?, announce: (RecordChange) async -> Void
  ) async throws -> RecordChange {
    let fetched = try await fetch(id: id, headers: Self.uncompressed)
    let before = try fetched.record(layout)
    let sent = try change(before)
    let after = sent?.withoutSecrets(unlessIn: before)
    var headers = Self.uncompressed
    // If-Match compares strongly, so a weak tag would never match.
    headers["if-match"] = fetched.headers["etag"].flatMap { $0.hasPrefix("W/") ? nil : $0 }
    // Write to where the read ended up. The first address would redirect again, and a 302 would
    // turn the write into a GET.
    let url = fetched.url
    await announce(RecordChange(before: before, after: after))
    guard let sent, let after else {
      let response = try await send("DELETE", url, headers: headers).accepted()
      if response.url != url, (try? await user(id: id)) != nil {
        throw response.unconfirmed("was reached by a redirect, and the user is still there")
      }
      return RecordChange(before: before)
    }
    var response = try await send("PATCH", url, before.patch(to: sent), headers: headers)
    if [405, 415, 501].contains(response.status) {
      response = try await send("PUT", url, sent, headers: headers)
    }
    response = try response.accepted()
    let reply = (try? response.record(layout)).flatMap {
      layout.id(of: $0) == layout.id(of: before) ? $0 : nil
    }
    guard let reply, reply.hasEveryKey(of: after) else {
      return RecordChange(
        before: before, after: await readBack(id: id, expecting: after, reply: reply))
    }
    return RecordChange(before: before, after: reply)
  }

  /// Fetches a record after a write whose reply held only a part of it, or none. If the fetch
  /// fails, the write was still made, so this returns what was sent with the reply merged in.
  private func readBack(id: String, expecting sent: RawJSON, reply: RawJSON?) async -> RawJSON {
    if let record = try? await user(id: id), layout.id(of: record) == id { return record }
    return sent.merging(reply.flatMap(layout.id) == nil ? nil : reply)
  }
}

extension RawJSON {
  fileprivate func hasEveryKey(of other: RawJSON) -> Bool { Set(keys).isSuperset(of: other.keys) }

  /// PATCH merges only the top level, so a member that changed anywhere is sent whole.
  fileprivate func patch(to after: RawJSON) -> RawJSON {
    let (old, new) = (valuesByKey, after.valuesByKey)
    var seen = Set<String>()
    let changed = (keys + after.keys).filter { old[$0] != new[$0] && seen.insert($0).inserted }
    return RawJSON(members: changed.map { ($0, new[$0] ?? .null) })
  }
}
