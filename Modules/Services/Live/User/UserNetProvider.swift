import Foundation
import Services

/// The users of a REST server: `/users`, `/users/ID` and `/user` under the base URL.
public struct UserNetProvider: UserService {
  private let netProvider: any NetService
  private let endpoints: UserEndpoints

  /// Creates a provider for the server at `netProvider`'s base URL.
  public init(netProvider: any NetService) {
    self.netProvider = netProvider
    endpoints = UserEndpoints(base: netProvider.baseURL)
  }

  public func list<User: SourceRecord>(
    _ type: User.Type, receive: (Page<User>) -> Bool
  ) async throws {
    var (visited, seen) = (Set<URL>(), Set<TextOrNumber>())
    var next: URL? = endpoints.firstPage
    while let url = next {
      visited.insert(url)
      let (response, listing) = try await page(visited.count, of: type, at: url)
      let users = listing.users.filter { $0.id.map { seen.insert($0).inserted } ?? true }
      next = response.nextLink ?? listing.next.flatMap { endpoints.page($0, after: response.url) }
      if users.isEmpty || next.map(visited.contains) == true { next = nil }
      let total = listing.total ?? response.headers["x-total-count"].flatMap { Int($0) }
      guard receive(Page(records: users, total: total, hasMore: next != nil)) else { return }
    }
  }

  public func currentUser() async throws -> RawJSON {
    try await send("GET", endpoints.currentUser).successful().record()
  }

  public func user(id: String) async throws -> RawJSON { try await fetch(id: id).record() }

  public func add(_ record: RawJSON, at position: Int?) async throws -> RecordChange {
    let response = try await send("POST", endpoints.users, record)
    let saved = try response.confirming(record)
    // A redirect may have turned the POST into a GET of the list, or of a sign-in page.
    guard response.url == endpoints.users || (try? response.record())?["id"] != nil else {
      throw response.unconfirmed("was reached by a redirect, and answered no user")
    }
    return RecordChange(after: saved)
  }

  public func update(
    id: String, _ change: (RawJSON) throws -> RawJSON?
  ) async throws -> RecordChange {
    let (url, fetched) = (try endpoints.user(id: id), try await fetch(id: id))
    let before = try fetched.record()
    // If-Match compares strongly, so a weak tag would never match.
    let tag = fetched.headers["etag"].flatMap { $0.hasPrefix("W/") ? nil : $0 }
    guard let after = try change(before) else {
      _ = try await send("DELETE", url, ifMatch: tag).confirming(before)
      return RecordChange(before: before)
    }
    // PATCH merges only the top level, so a member that changed anywhere is sent whole.
    var patch = RawJSON.emptyObject
    for key in before.keys + after.keys where before[key] != after[key] {
      patch[key] = after[key] ?? .null
    }
    var response = try await send("PATCH", url, patch, ifMatch: tag)
    if [405, 415, 501].contains(response.status) {
      response = try await send("PUT", url, after, ifMatch: tag)
    }
    return RecordChange(before: before, after: try response.confirming(after))
  }

  private func page<User>(
    _ number: Int, of type: User.Type, at url: URL
  ) async throws -> (HTTPResponse, Listing<User>) {
    do {
      let response = try await send("GET", url).successful()
      return (response, try Listing(response.body, from: url.displayName))
    } catch let error as ServiceError where number > 1 {
      let kind = error.kind == .notFound ? .failed : error.kind
      throw ServiceError(kind, "The list is incomplete, since page \(number) failed. \(error)")
    }
  }

  private func fetch(id: String) async throws -> HTTPResponse {
    let response = try await send("GET", endpoints.user(id: id))
    if response.status == 404 { throw ServiceError.noUser(id: id, in: endpoints.users.displayName) }
    return try response.successful()
  }

  private func send(
    _ method: String, _ url: URL, _ body: RawJSON? = nil, ifMatch tag: String? = nil
  ) async throws -> HTTPResponse {
    var headers = ["accept": "application/json"]
    headers["content-type"] = body.map { _ in "application/json" }
    headers["if-match"] = tag
    return try await netProvider.send(HTTPRequest(method, url, headers: headers, body: body?.data))
  }
}

extension HTTPResponse {
  fileprivate func record() throws -> RawJSON {
    _ = try body.decodeJSON(BareRecord.self, from: url.displayName)
    return try RawJSON(body, from: url.displayName)
  }

  /// The record after a write. Servers answer with all of it, a part of it, or none of it.
  fileprivate func confirming(_ sent: RawJSON) throws -> RawJSON {
    if try successful().body.isHTML { throw unconfirmed("answered HTML") }
    guard let reply = try? record() else { return sent }
    if reply["id"] != nil { return reply.keys.reduce(into: sent) { $0[$1] = reply[$1] } }
    if let error = try? reply["error"]?.decode(String.self, from: ""), !error.isEmpty {
      throw unconfirmed("answered with an error (\(error.prefix(200)))")
    }
    return sent
  }

  fileprivate func unconfirmed(_ reason: String) -> ServiceError {
    ServiceError(.failed, "\(url.displayName) \(reason), so the write is unconfirmed.")
  }
}
