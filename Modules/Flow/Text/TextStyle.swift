/// Who reads what a view renders.
package enum TextStyle: Equatable, Sendable {
  /// A person, at a terminal of this many columns.
  case terminal(width: Int, usesColor: Bool)
  /// A pipe or a file.
  case plain
  /// A program that asked for JSON.
  case json

  /// The text in bold, where that is welcome.
  package func bold(_ text: String) -> String {
    guard case .terminal(_, usesColor: true) = self else { return text }
    return "\u{1B}[1m\(text)\u{1B}[0m"
  }
}
