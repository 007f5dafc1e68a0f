import Foundation
import Records
import Services

/// A write is sent once. What it returns is the server's reply, filled in from what was sent.
extension UserNetProvider {
  /// Apache renames the ETag of a reply that it compresses, and then matches no `If-Match` to it.
  private static let uncompressed: [String: String] = ["accept-encoding": "identity"]

  public func add(_ record: RawJSON, at position: Int?) async throws -> RecordChange {
    let url = collection
    let response = try await send("POST", url, record).accepted()
    var record = record.withoutSecrets()
    if let reply = try? response.record(layout), layout.id(of: reply) != nil {
      return RecordChange(after: record.merging(reply))
    }
    if let id = response.createdID {
      record.set(RawJSON(text: id), at: layout.idSlot(of: record)?.path ?? layout.idPath)
    } else if response.url != url {
      // A redirect may have turned the POST into a GET of the list, or of a sign-in page.
      throw response.unconfirmed("was reached by a redirect, and answered no user")
    }
    return RecordChange(after: record)
  }

  public func update(
    id: String, _ change: (RawJSON) throws -> RawJSON?
  ) async throws -> RecordChange {
    let (before, fetched) = try await fetch(id: id, headers: Self.uncompressed)
    try await require(before, toBe: id, by: layout, in: endpoints.users, needsList: true)
    let isListed = fetched.status == 405
    let sent = try change(before)
    guard sent != before else { return RecordChange(before: before, after: before) }
    var headers = Self.uncompressed
    // If-Match compares strongly, so a weak tag would never match.
    headers["if-match"] = fetched.headers["etag"].flatMap {
      $0.hasPrefix("W/") || isListed ? nil : $0
    }
    // Write to where the read ended up. The first address would redirect again, and a 302 would
    // turn the write into a GET.
    let url = fetched.url
    guard let sent else {
      _ = try await send("DELETE", url, headers: headers).accepted()
      return RecordChange(before: before)
    }
    var response = try await send(
      "PATCH", url, completing(before.patch(to: sent), from: sent), headers: headers)
    // A list's row may be only part of the record, and a PUT of it would erase the rest.
    if [405, 415, 501].contains(response.status), !isListed {
      response = try await send("PUT", url, completing(sent, from: sent), headers: headers)
    }
    response = try response.accepted()
    let after = sent.withoutSecrets(unlessIn: before)
    guard let reply = try? response.record(layout), layout.id(of: reply) == layout.id(of: before)
    else { return RecordChange(before: before, after: after) }
    let isWhole = Set(reply.keys).isSuperset(of: Set(before.keys).intersection(after.keys))
    return RecordChange(before: before, after: isWhole ? reply : after.merging(reply))
  }

  /// An edit's body, with the keys that are always sent. They are read from the record as edited.
  private func completing(_ body: RawJSON, from record: RawJSON) -> RawJSON {
    alwaysSent.sorted { $0.key < $1.key }.reduce(into: body) { body, rule in
      let paths = rule.value.map { $0.components(separatedBy: ".") }
      if let path = paths.first(where: { !record.isBlank(at: $0) }) {
        body[rule.key] = record.value(at: path)
      }
    }
  }
}

extension RawJSON {
  /// PATCH merges only the top level, so a member that changed anywhere is sent whole.
  fileprivate func patch(to after: RawJSON) -> RawJSON {
    let (old, new) = (valuesByKey, after.valuesByKey)
    var seen = Set<String>()
    let changed = (keys + after.keys).filter { old[$0] != new[$0] && seen.insert($0).inserted }
    return RawJSON(members: changed.map { ($0, new[$0] ?? .null) })
  }
}
