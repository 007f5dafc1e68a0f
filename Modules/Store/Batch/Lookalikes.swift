import Foundation

/// Finds the user whose key a text may be, with other spaces, without accents, or with `?` for the
/// letters that a file's encoding lacks.
struct Lookalikes {
  private var byPlainKey: [String: UserModel] = [:]
  private var byMaskedKey: [String: UserModel] = [:]

  init(_ users: [UserModel], by name: String) {
    for user in users {
      let key = user.text(of: name)
      byPlainKey[key.plain] = user
      if !key.isASCII { byMaskedKey[key.masked] = user }
    }
  }

  func user(like key: String) -> UserModel? {
    byPlainKey[key.plain] ?? (key.contains("?") ? byMaskedKey[key.masked] : nil)
  }
}

extension String {
  fileprivate var isASCII: Bool { utf8.allSatisfy { $0 < 0x80 } }

  fileprivate var plain: String {
    let text = isASCII ? self : folding(options: .diacriticInsensitive, locale: nil)
    return (text.utf8.contains(0x20) ? text.filter { $0 != " " } : text).lowercased()
  }

  fileprivate var masked: String { String(map { $0.isASCII ? $0 : "?" }).plain }
}
