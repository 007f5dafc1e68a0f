import Foundation
import Records
import Services

/// The users of a SCIM 2.0 server, whose base URL ends in `/Users`.
package struct SCIMProvider: UserService {
  private static let mediaType: String = "application/scim+json"

  private let netProvider: any NetService
  private let endpoints: UserEndpoints
  private let layout: RecordLayout

  package init(netProvider: any NetService, layout: RecordLayout = .standard) {
    (self.netProvider, self.layout) = (netProvider, layout)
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
    var base = users.deletingLastPathComponent()
    if SCIM.otherEndpoints.contains(base.lastPathComponent) { base.deleteLastPathComponent() }
    let url = base.appending(path: "Users").displayName
    throw ServiceError(.failed, "This is a SCIM server. Use \(url) as the source.")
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

  package func user(id: String) async throws -> RawJSON {
    let record = try await fetch(id: id).record()
    try await require(record, toBe: id, by: layout, in: endpoints.users, needsList: false)
    return record
  }

  package func add(_ record: RawJSON, at position: Int?) async throws -> RecordChange {
    let resource = SCIM.newResource(record)
    let response = try await send("POST", endpoints.users, resource).accepted()
    if let reply = try? response.record(), reply["id"] != nil { return RecordChange(after: reply) }
    guard let id = response.createdID else { throw response.unconfirmed("answered no user") }
    var after = resource.withoutSecrets()
    after["id"] = RawJSON(text: id)
    return RecordChange(after: after)
  }

  package func update(
    id: String, _ change: (RawJSON) throws -> RawJSON?
  ) async throws -> RecordChange {
    let fetched = try await fetch(id: id)
    let before = try fetched.record()
    try await require(before, toBe: id, by: layout, in: endpoints.users, needsList: true)
    // SCIM's tags are weak, and its servers match them all the same.
    let (url, tag) = (fetched.url, fetched.headers["etag"])
    guard let after = try change(before) else {
      _ = try await send("DELETE", url, tag: tag).accepted()
      return RecordChange(before: before)
    }
    let patch = try SCIM.patch(from: before, to: after)
    guard patch["Operations"]?.members.isEmpty == false else {
      return RecordChange(before: before, after: before)
    }
    var response = try await send("PATCH", url, patch, tag: tag)
    if await lacksPatch(judgingBy: response) {
      response = try await send("PUT", url, SCIM.resource(after), tag: tag)
    }
    response = try response.accepted()
    let reply = (try? response.record()).flatMap { $0["id"] == nil ? nil : $0 }
    return RecordChange(before: before, after: reply ?? after.withoutSecrets(unlessIn: before))
  }

  /// A server without PATCH should answer 501. Where it refuses in another way, it is asked.
  private func lacksPatch(judgingBy response: HTTPResponse) async -> Bool {
    guard [400, 403, 404].contains(response.status) else {
      return [405, 501].contains(response.status)
    }
    let config = try? await send("GET", endpoints.url("ServiceProviderConfig")).successful()
      .record()
    return config?.value(at: ["patch", "supported"])?.description == "false"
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
