import Foundation
import Services

/// The addresses of a REST directory, from a base URL that may end in `/` or `/users`.
package struct UserEndpoints {
  private static let unreserved: CharacterSet = CharacterSet(
    charactersIn: "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~")

  private let base: URL

  package init(base: URL) { self.base = base }

  /// The first page, which is the only address that keeps the base URL's paging query.
  var firstPage: URL { url("users", keepsPaging: true) }
  /// The same for every spelling of one directory.
  package var users: URL { url("users") }
  var currentUser: URL { url("user") }

  func user(id: String) throws -> URL {
    // Even when escaped, these three would address something other than a user.
    guard !["", ".", ".."].contains(id),
      let segment = id.addingPercentEncoding(withAllowedCharacters: Self.unreserved)
    else { throw ServiceError.noUser(id: id, in: base.displayName) }
    return url("users/\(segment)")
  }

  /// The page that an envelope's `next` names: json-server gives a number, others an address.
  func page(_ next: TextOrNumber, after current: URL) -> URL? {
    guard Int(next.text) != nil else {
      return next.text.isEmpty ? nil : URL(string: next.text, relativeTo: current)?.absoluteURL
    }
    var parts = URLComponents(url: current, resolvingAgainstBaseURL: true)
    let others = parts?.percentEncodedQueryItems?.filter { $0.name != "_page" } ?? []
    parts?.percentEncodedQueryItems = [URLQueryItem(name: "_page", value: next.text)] + others
    return parts?.url
  }

  private func url(_ path: String, keepsPaging: Bool = false) -> URL {
    guard var parts = URLComponents(url: base, resolvingAgainstBaseURL: true) else { return base }
    var folders = parts.percentEncodedPath.split(separator: "/")
    if folders.last == "users" { folders.removeLast() }
    parts.percentEncodedPath = (folders + [path[...]]).map { "/\($0)" }.joined()
    let query = parts.percentEncodedQueryItems?.filter { keepsPaging || !$0.name.hasPrefix("_") }
    parts.percentEncodedQueryItems = query?.isEmpty == false ? query : nil
    parts.fragment = nil
    return parts.url ?? base
  }
}
