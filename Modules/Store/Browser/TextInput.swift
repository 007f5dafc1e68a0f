import Core

/// A line of text that is being typed.
public struct TextInput: StateValue, Codable {
  /// The text on the left of the caret.
  package var before: String
  /// The text on its right.
  package var after: String = ""

  /// Starts with the caret at the end.
  package init(_ text: String = "") { before = text }

  package var text: String { before + after }
}
