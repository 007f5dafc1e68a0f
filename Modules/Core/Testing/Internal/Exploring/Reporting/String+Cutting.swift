import Core

extension StringProtocol {
  /// At most so many characters.
  func cut(to length: Int) -> String {
    count <= length ? String(self) : prefix(length - 1) + "…"
  }

  /// For a token: a long text is cut, and ends with a checksum that tells it from its like.
  var abridged: String {
    guard count > 48 else { return String(self) }
    let sum = utf8.reduce(UInt32(2_166_136_261)) { ($0 ^ UInt32($1)) &* 16_777_619 }
    return cut(to: 42) + String(sum >> 8, radix: 16)
  }

  /// The cases with which an action's text begins, such as `.book(.rename(…))`, without its data.
  var cases: String {
    // A key, as in `.row(id: 7, action: .tapped)`, may stand before the next case.
    let start =
      String(self).prefixMatch(of: /\.?\w+(?:\((?:[^.]*?, )?(?:\w+: )?\.[A-Za-z_]\w*)*/)?.0 ?? ""
    let names = start.matches(of: /^\w+|\.[A-Za-z_]\w*/).map { String($0.0) }
    let hasData = dropFirst(start.count).hasPrefix("(")
    return names.joined(separator: "(") + (hasData ? "(…)" : "")
      + String(repeating: ")", count: Swift.max(names.count - 1, 0))
  }
}
