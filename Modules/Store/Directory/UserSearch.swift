import Foundation
import Records

/// Finds text in any of a user's fields but the age, ignoring case and accents.
package struct UserSearch: Sendable {
  /// Unicode does not count a stroke as an accent, nor a curly apostrophe as the one on the keyboard.
  private static let plainForms: [Character: Character] = [
    "ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "’": "'",
  ]

  private let text: String

  /// Creates a search. Empty text matches everyone.
  package init(_ text: String) {
    self.text = Self.fold(text.trimmingCharacters(in: .whitespaces))
  }

  /// Whether `user` is one of those sought.
  package func matches(_ user: UserModel) -> Bool {
    text.isEmpty
      || UserField.allCases.contains {
        $0 != .age && user[$0].map(Self.fold)?.contains(text) == true
      }
  }

  /// Whether each word is somewhere in the user's text, in any field.
  package func matchesEachWord(_ user: UserModel) -> Bool {
    let texts =
      UserField.allCases.compactMap { $0 == .age ? nil : user[$0] }
      + (user.recordFields ?? []).compactMap { $0.value.kind == .flag ? nil : $0.value.text }
    let all = Self.fold(texts.joined(separator: " "))
    return text.split(separator: " ").allSatisfy { all.contains($0) }
  }

  static func fold(_ text: String) -> String {
    // Folding is slow, and most text needs none.
    if text.utf8.allSatisfy({ $0 < 0x80 }) { return text.lowercased() }
    let folded = text.folding(options: [.caseInsensitive, .diacriticInsensitive], locale: nil)
    return String(folded.map { plainForms[$0] ?? $0 })
  }
}
