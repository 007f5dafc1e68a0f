import Foundation
import Records
import Services
import Synchronization

/// The users of a REST server: `/users`, `/users/ID` and `/user` under the base URL.
public struct UserNetProvider: UserService {
  /// What the replies so far have shown of the server.
  final class Habits: Sendable {
    /// Django redirects a read to the address with a slash, but may fail a write without it.
    let endsPathsInSlash: Atomic<Bool> = Atomic(false)
    /// The page on which each id was last seen, where users can be read only in the list.
    let pages: Mutex<[String: URL]> = Mutex([:])
  }

  private let netProvider: any NetService
  let habits: Habits = Habits()
  let endpoints: UserEndpoints
  let layout: RecordLayout
  /// The keys that go with each edit, and for each the dotted paths at which to look for its value.
  let alwaysSent: [String: [String]]

  /// Creates a provider for the server at `netProvider`'s base URL.
  public init(netProvider: any NetService) {
    self.init(netProvider: netProvider, layout: .standard)
  }

  package init(
    netProvider: any NetService, layout: RecordLayout, alwaysSent: [String: [String]] = [:]
  ) {
    (self.netProvider, self.layout, self.alwaysSent) = (netProvider, layout, alwaysSent)
    endpoints = UserEndpoints(base: netProvider.baseURL)
  }

  public func records(receive: (Page<RawJSON>) -> Bool) async throws {
    try await pages { page, _ in receive(page) }
  }

  /// Reads the list, and gives each page with the address that was last asked for.
  func pages(receive: (Page<RawJSON>, URL) -> Bool) async throws {
    var address = endpoints.firstPage
    try await Pager(
      first: address, layout: layout, asking: PageQuestion.rest,
      fetch: {
        address = $0
        return try await send("GET", $0)
      }, parse: ListReply.init
    ).read { receive($0, address) }
  }

  public func currentUser() async throws -> RawJSON {
    try await send("GET", endpoints.currentUser).successful().record(layout)
  }

  public func user(id: String) async throws -> RawJSON {
    let record = try await fetch(id: id).record
    try await require(record, toBe: id, by: layout, in: endpoints.users, needsList: false)
    return record
  }

  /// Where a new user is posted.
  var collection: URL {
    habits.endsPathsInSlash.load(ordering: .relaxed)
      ? endpoints.users.appending(path: "", directoryHint: .isDirectory) : endpoints.users
  }

  /// A user's record, and the reply that held it. Where the server gives users only in its list,
  /// the record is their row there, and the reply is the 405 that said so.
  func fetch(id: String, headers: [String: String] = [:]) async throws -> (
    record: RawJSON, response: HTTPResponse
  ) {
    let response = try await send("GET", endpoints.user(id: id), headers: headers)
    guard response.status == 405 else {
      return (try response.found(id, in: endpoints).record(layout), response)
    }
    return (try await row(id: id), response)
  }

  func send(
    _ method: String, _ url: URL, _ body: RawJSON? = nil, headers: [String: String] = [:]
  ) async throws -> HTTPResponse {
    var headers = headers
    headers["accept"] = "application/json"
    headers["content-type"] = body.map { _ in "application/json" }
    let response = try await netProvider.send(method, url, json: body, headers: headers)
    if response.url.displayName == url.displayName + "/" {
      habits.endsPathsInSlash.store(true, ordering: .relaxed)
    }
    if method == "GET" { try SCIMProvider.refuseReply(response, to: endpoints.users) }
    return response
  }
}
