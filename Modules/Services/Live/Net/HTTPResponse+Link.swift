import Foundation
import Services

extension HTTPResponse {
  /// The target of the `Link` header's `rel="next"`, as RFC 8288 spells it.
  ///
  /// It reads each byte once, where a regular expression could take seconds over a hostile header.
  var nextLink: URL? {
    var rest = headers["link", default: ""].utf8[...]
    while rest.take(until: "<").end != nil {
      let target = rest.take(until: ">").text
      var relation: String?
      var end = rest.take(until: ";,").end
      while end == ";" {
        let name: String
        var value = ""
        (name, end) = rest.take(until: "=;,")
        if end == "=" { (value, end) = rest.take(until: ";,") }
        if name.lowercased().filter({ !$0.isWhitespace }) == "rel" { relation = relation ?? value }
      }
      if relation?.lowercased().split(whereSeparator: \.isWhitespace).contains("next") == true {
        return URL(reference: target, relativeTo: url)
      }
    }
    return nil
  }
}

extension Substring.UTF8View {
  /// Removes the text up to the first of `ends` that is outside quotes, and that one too.
  /// Returns the text without its quotes, and what ended it.
  fileprivate mutating func take(until ends: String) -> (text: String, end: Unicode.Scalar?) {
    var (text, isQuoted, end) = ([UInt8](), false, Unicode.Scalar?.none)
    while end == nil, let byte = popFirst() {
      switch Unicode.Scalar(byte) {
      case "\"": isQuoted.toggle()
      case "\\" where isQuoted: text += popFirst().map { [$0] } ?? []
      case let scalar where !isQuoted && ends.utf8.contains(byte): end = scalar
      default: text.append(byte)
      }
    }
    return (String(decoding: text, as: UTF8.self), end)
  }
}
