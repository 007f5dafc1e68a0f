/// A key, or a paste.
package enum Key: Hashable, Sendable, ExpressibleByExtendedGraphemeClusterLiteral {
  case character(Character)
  /// A lowercase letter with Ctrl.
  case control(Character)
  /// Pasted text, which is never taken for commands.
  case paste(String)
  case enter, escape, tab, backTab, backspace, delete
  case up, down, left, right, home, end, pageUp, pageDown

  package init(extendedGraphemeClusterLiteral character: Character) { self = .character(character) }

  /// What hints and the help call it.
  var name: String {
    if case .character(let character) = self, character != " " { return String(character) }
    return [" ": "space", .left: "←", .right: "→"][self] ?? "\(self)"
  }

  /// Where this key takes a position among `count`, or nil if it is not a key that moves.
  func moving(_ position: Int, among count: Int, page: Int) -> Int? {
    let target: Int? =
      switch self {
      case .up, "k": position - 1
      case .down, "j": position + 1
      case .pageUp, .control("b"): position - page
      case .pageDown, .control("f"): position + page
      case .home, "g": 0
      case .end, "G": count
      default: nil
      }
    return target.map { max(min($0, count - 1), 0) }
  }
}
