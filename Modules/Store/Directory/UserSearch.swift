import Foundation

/// Finds text in any of a user's fields but the age, ignoring case and accents.
public struct UserSearch: Sendable {
  private let text: String

  /// Creates a search. Empty text matches everyone.
  public init(_ text: String) {
    self.text = Self.fold(text.trimmingCharacters(in: .whitespaces))
  }

  /// Whether `user` is one of those sought.
  public func matches(_ user: UserModel) -> Bool {
    text.isEmpty
      || UserField.allCases.contains {
        $0 != .age && user[$0].map(Self.fold)?.contains(text) == true
      }
  }

  private static func fold(_ text: String) -> String {
    // Folding is slow, and most text needs none.
    if text.utf8.allSatisfy({ $0 < 0x80 }) { return text.lowercased() }
    return text.folding(options: [.caseInsensitive, .diacriticInsensitive], locale: nil)
  }
}
