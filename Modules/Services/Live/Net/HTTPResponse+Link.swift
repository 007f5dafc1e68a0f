import Foundation
import Services

extension HTTPResponse {
  /// The target of the `Link` header's `rel="next"`, as RFC 8288 spells it.
  var nextLink: URL? {
    let link = /<([^>]*)>((?:"(?:\\.|[^"\\])*"|[^,"])*)/
    let parameter = /;\s*([^=;\s]+)\s*=\s*(?:"((?:\\.|[^"\\])*)"|([^;\s]*))/
    for match in headers["link", default: ""].matches(of: link) {
      let rel = match.2.matches(of: parameter).first { $0.1.lowercased() == "rel" }
      if (rel?.2 ?? rel?.3)?.lowercased().split(separator: " ").contains("next") == true {
        return URL(string: String(match.1), relativeTo: url)?.absoluteURL
      }
    }
    return nil
  }
}
