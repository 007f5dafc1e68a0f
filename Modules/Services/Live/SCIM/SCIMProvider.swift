import Foundation
import Records
import Services

/// The users of a SCIM 2.0 server, whose base URL ends in `/Users`.
package struct SCIMProvider: AnnouncingUserService {
  private static let mediaType: String = "application/scim+json"

  private let netProvider: any NetService
  private let endpoints: UserEndpoints

  package init(netProvider: any NetService) {
    self.netProvider = netProvider
    endpoints = UserEndpoints(base: netProvider.baseURL)
  }

  package static func serves(_ url: URL) -> Bool { url.lastPathComponent == "Users" }

  /// Throws if a server that was asked as a REST directory, at `users`, answered as SCIM.
  static func refuseReply(_ response: HTTPResponse, to users: URL) throws {
    let schemas =
      response.body.count < 1 << 20 ? (try? RawJSON(response.body, from: ""))?["schemas"] : nil
    guard
      response.headers["content-type"]?.hasPrefix(mediaType) == true
        || schemas?.description.contains("urn:ietf:params:scim:api:") == true
    else { return }
    let url = users.deletingLastPathComponent().appending(path: "Users").displayName
    throw ServiceError(.failed, "This is a SCIM server. Use \(url) as the source.")
  }

  package func list<User: SourceRecord>(
    _ type: User.Type, receive: (Page<User>) -> Bool
  ) async throws {
    try await decodeRecords(from: endpoints.users.displayName, receive: receive)
  }

  package func records(receive: (Page<RawJSON>) -> Bool) async throws {
    try await Pager(
      first: endpoints.firstPage, layout: .standard, asking: PageQuestion.scim,
      fetch: { try await send("GET", $0) }, parse: SCIM.page
    ).read(receive: receive)
  }

  package func currentUser() async throws -> RawJSON {
    try await send("GET", endpoints.currentUser).successful().record()
  }

  package func user(id: String) async throws -> RawJSON { try await fetch(id: id).record() }

  package func add(
    _ record: RawJSON, at position: Int?, announce: (RecordChange) async -> Void
  ) async throws -> RecordChange {
    let resource = SCIM.newResource(record)
    await announce(RecordChange(after: resource.withoutSecrets()))
    let response = try await send("POST", endpoints.users, resource).accepted()
    if let reply = try? response.record(), reply["id"] != nil { return RecordChange(after: reply) }
    guard let id = response.createdID, let saved = try? await user(id: id) else {
      throw response.unconfirmed("answered no user")
    }
    return RecordChange(after: saved)
  }

  package func update(
    id: String, _ change: (RawJSON) throws -> RawJSON?, announce: (RecordChange) async -> Void
  ) async throws -> RecordChange {
    let fetched = try await fetch(id: id)
    let before = try fetched.record()
    let after = try change(before)
    let patch = try after.map { try SCIM.patch(from: before, to: $0) }
    let intent = RecordChange(before: before, after: after?.withoutSecrets())
    if patch?["Operations"]?.members.isEmpty == true {
      return RecordChange(before: before, after: before)
    }
    await announce(intent)
    // SCIM's tags are weak, and its servers match them all the same.
    let response = try await send(
      patch == nil ? "DELETE" : "PATCH", fetched.url, patch, tag: fetched.headers["etag"]
    ).accepted()
    guard after != nil else { return intent }
    if let reply = try? response.record(), reply["id"] != nil {
      return RecordChange(before: before, after: reply)
    }
    return RecordChange(before: before, after: (try? await user(id: id)) ?? intent.after)
  }

  private func fetch(id: String) async throws -> HTTPResponse {
    try await send("GET", endpoints.user(id: id)).found(id, in: endpoints)
  }

  private func send(
    _ method: String, _ url: URL, _ body: RawJSON? = nil, tag: String? = nil
  ) async throws -> HTTPResponse {
    var headers = ["accept": "\(Self.mediaType), application/json", "accept-encoding": "identity"]
    (headers["content-type"], headers["if-match"]) = (body.map { _ in Self.mediaType }, tag)
    return try await netProvider.send(method, url, json: body, headers: headers)
  }
}
