import Foundation
import Services

/// The one test of what is a secret: a text or a number under a name such as `password`, at any
/// depth. A flag such as `mustChangePassword`, or a `passwordChangedAt`, is none.
extension RawJSON {
  /// The secrets in a value that stands under `name`.
  package func secrets(under name: String = "") -> [String] {
    secrets(areAll: name.namesSecret)
  }

  /// The record without its secrets, to be journaled. One stays only if `held`, the record that the
  /// source returned, has a value at the same path.
  package func withoutSecrets(unlessIn held: RawJSON? = nil) -> RawJSON {
    var record = self
    for leaf in leaves where !leaf.value.secrets(under: leaf.name).isEmpty {
      guard held?.value(at: leaf.path)?.secrets(under: leaf.name).isEmpty != false else { continue }
      record.set(held?.value(at: leaf.path), at: leaf.path)
    }
    return record
  }

  private func secrets(areAll: Bool) -> [String] {
    guard isObject || isArray else {
      guard let text = textOrNumber, !text.isEmpty else { return [] }
      return areAll || text.holdsSecret(under: "") ? [text] : []
    }
    // A SCIM operation and a Keycloak credential name their value in a member beside it.
    let members = members
    let isLabelled = members.contains {
      ["path", "type", "name", "key"].contains($0.key) && $0.value.text?.namesSecret == true
    }
    return members.flatMap {
      $1.secrets(areAll: areAll || $0.namesSecret || isLabelled && $0 == "value")
    }
  }
}

extension String {
  private static let secretWords: [String] = [
    "password", "passwd", "pwd", "passphrase", "passcode", "secret", "token", "apikey",
    "privatekey",
  ]
  /// What may follow such a word in the name of a secret.
  private static let secretEndings: [String] = [
    "confirm", "confirmation", "again", "repeat", "hash", "digest", "new", "old", "plain", "1", "2",
  ]

  /// Whether the values under this key or dotted path are secrets.
  package var namesSecret: Bool {
    foldedKey.utf8.split(separator: UInt8(ascii: ".")).contains { step in
      let ends = { (text: Substring.UTF8View, end: String) in
        text.last == end.utf8.last && text.suffix(end.utf8.count).elementsEqual(end.utf8)
      }
      let stem = step.dropLast(Self.secretEndings.first { ends(step, $0) }?.utf8.count ?? 0)
      return Self.secretWords.contains { ends(stem, $0) } || step.elementsEqual("pass".utf8)
    }
  }

  /// Whether this text, as the value of the field `name`, is a secret or JSON that holds one.
  package func holdsSecret(under name: String) -> Bool {
    if name.namesSecret { return !["", "true", "false"].contains(lowercased()) }
    guard let opening = utf8.first(where: { $0 > 0x20 }), "[{".utf8.contains(opening), contains(":")
    else { return false }
    return (try? RawJSON(Data(utf8), from: name))?.secrets().isEmpty == false
  }
}
