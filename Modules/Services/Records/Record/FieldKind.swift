import Foundation
import Services

/// The type of a field, which typed text takes on.
package enum FieldKind: String, CaseIterable, Codable, Sendable {
  case text, number, flag, json
}

extension RawJSON {
  /// The value as people read it, on one line unless it is text, and its type. Null has neither.
  package var reading: (text: String, kind: FieldKind)? {
    if let text { return (text, .text) }
    let text = description.trimmingCharacters(in: .whitespacesAndNewlines)
    switch text.utf8.first.map(Unicode.Scalar.init) {
    case "n", nil: return nil
    case "t", "f": return (text, .flag)
    case "[", "{":
      let lines = text.split(whereSeparator: \.isNewline).map { $0.drop(while: \.isWhitespace) }
      return (lines.joined(separator: " "), .json)
    default: return (text, .number)
    }
  }
}
