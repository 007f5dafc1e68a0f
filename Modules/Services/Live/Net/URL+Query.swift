import Foundation

extension URL {
  /// Reads an address as servers and people write it, with characters such as `[` bare in its query.
  /// Foundation would escape those, and with them every escape that is already there.
  package init?(reference text: String, relativeTo base: URL? = nil) {
    let start = text.firstIndex(of: "?") ?? text.endIndex
    let kept = CharacterSet.urlQueryAllowed.union(CharacterSet(charactersIn: "%#"))
    guard let query = text[start...].addingPercentEncoding(withAllowedCharacters: kept),
      let url = URL(string: text[..<start] + query, relativeTo: base)
    else { return nil }
    self = url.absoluteURL
  }

  var queryItems: [URLQueryItem] {
    URLComponents(url: self, resolvingAgainstBaseURL: true)?.queryItems ?? []
  }

  /// A parameter's value, if it is a count.
  func number(_ name: String) -> Int? {
    queryItems.first { $0.name == name }?.value.flatMap { Int32($0) }.map(Int.init)
  }

  /// The address with this parameter first, and the others as they are spelled.
  func setting(_ name: String, to value: String) -> URL? {
    var parts = URLComponents(url: self, resolvingAgainstBaseURL: true)
    let others = parts?.percentEncodedQueryItems?.filter { $0.name != name } ?? []
    parts?.percentEncodedQueryItems = [URLQueryItem(name: name, value: value.formEncoded)] + others
    return parts?.url
  }
}
