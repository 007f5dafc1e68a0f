import Foundation

extension String {
  /// With an escape in place of each character that could move a terminal's cursor, end a line or
  /// turn the text around, and without the password of any URL.
  var printable: String {
    var text = self
    if utf8.contains(UInt8(ascii: "@")) {
      text = replacingOccurrences(
        of: #"(://[^/?#\s:"]*:)[^/?#\s"]+@"#, with: "$1<secret>@", options: .regularExpression)
    }
    guard text.unicodeScalars.contains(where: \.isControl) else { return text }
    return text.unicodeScalars.reduce(into: "") { text, scalar in
      text += scalar.isControl ? scalar.escaped(asASCII: true) : String(scalar)
    }
  }

  /// Counts scalars, since one character can be of any length.
  func clipped(to limit: Int = 500) -> String {
    guard utf8.count > limit else { return self }
    let start = String(unicodeScalars.prefix(limit))
    return start.utf8.count < utf8.count ? start + "…" : self
  }
}

extension Unicode.Scalar {
  fileprivate var isControl: Bool {
    switch value {
    case ..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069: true
    default: false
    }
  }
}
