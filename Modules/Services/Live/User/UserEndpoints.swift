import Foundation
import Records
import Services

/// The addresses of a REST directory, from a base URL that may end in `/` or `/users`.
package struct UserEndpoints {
  private static let unreserved: CharacterSet = CharacterSet(
    charactersIn: "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~")
  /// These go to the list only. One that chooses fields would cut the record that undo keeps.
  private static let listParameters: Set<String> = [
    "attributes", "excludedattributes", "fields", "select", "$select", "%24select", "filter",
    "cursor",
    "startindex", "count", "sortby", "sortorder",
  ]

  private let base: URL

  package init(base: URL) { self.base = base }

  /// The first page, which is the only address that keeps the base URL's whole query.
  var firstPage: URL { url(collection) { _ in true } }
  /// The same for every spelling of one directory.
  package var identity: URL { url(collection) { !$0.hasPrefix("_") } }
  var users: URL { url(collection) }
  var currentUser: URL { url(collection == "Users" ? "Me" : "user") }

  /// The end of the list's path. SCIM and PocketBase have their own.
  private var collection: String {
    let path = base.path().split(separator: "/").map { "/\($0)" }.joined()
    return ["Users", "users/records"].first { path.hasSuffix("/\($0)") } ?? "users"
  }

  func user(id: String) throws -> URL {
    // Even when escaped, these three would address something other than a user.
    guard !["", ".", ".."].contains(id),
      let segment = id.addingPercentEncoding(withAllowedCharacters: Self.unreserved)
    else { throw ServiceError.noUser(id: id, in: base.displayName) }
    return url("\(collection)/\(segment)")
  }

  /// The address of a path beside the users, such as `posts`.
  func url(_ path: String) -> URL {
    url(path) { !$0.hasPrefix("_") && !Self.listParameters.contains($0.lowercased()) }
  }

  private func url(_ path: String, keeping isKept: (String) -> Bool) -> URL {
    guard var parts = URLComponents(url: base, resolvingAgainstBaseURL: true) else { return base }
    var folders = parts.percentEncodedPath.split(separator: "/")
    let end = collection.split(separator: "/")
    if folders.suffix(end.count) == end[...] { folders.removeLast(end.count) }
    parts.percentEncodedPath = (folders + [path[...]]).map { "/\($0)" }.joined()
    let query = parts.percentEncodedQueryItems?.filter { isKept($0.name) }
    parts.percentEncodedQueryItems = query?.isEmpty == false ? query : nil
    parts.fragment = nil
    return parts.url ?? base
  }
}
