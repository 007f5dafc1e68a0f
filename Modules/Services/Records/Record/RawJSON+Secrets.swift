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

  /// Whether one of this record's leaves is a secret or holds one: by its name, by its path, or by
  /// a label beside it.
  package func holdsSecret(in leaf: Leaf) -> Bool {
    let path = leaf.path.joined(separator: ".")
    if !leaf.value.secrets(areAll: leaf.name.namesSecret || path != leaf.name && path.namesSecret)
      .isEmpty
    {
      return true
    }
    return leaf.path.indices.contains {
      leaf.path[$0] == "value" && value(at: leaf.path[..<$0])?.labelsSecret == true
    }
  }

  /// A SCIM operation and a Keycloak credential name their value in a member beside it.
  private var labelsSecret: Bool {
    members.contains {
      ["path", "type", "name", "key"].contains($0.key) && $0.value.text?.namesSecret == true
    }
  }

  private func secrets(areAll: Bool) -> [String] {
    guard isObject || isArray else {
      guard let text = textOrNumber, !text.isEmpty else { return [] }
      return areAll || text.holdsSecret(under: "") ? [text] : []
    }
    return members.flatMap {
      $1.secrets(areAll: areAll || $0.namesSecret || $0 == "value" && labelsSecret)
    }
  }
}

extension String {
  /// Words that name a secret whatever follows them, unless that only tells about it.
  private static let passwordWords: [String] = ["password", "passwd", "passphrase", "passcode"]
  private static let descriptions: [String] = [
    "age", "algorithm", "attempt", "auth", "change", "count", "created", "date", "disabled",
    "enabled", "expir", "fail", "last", "length", "less", "login", "max", "min", "modif", "must",
    "never", "next", "polic", "profile", "require", "reset", "set", "state", "status", "strength",
    "time", "type", "updat",
  ]
  /// Words that also begin others, as `secretary`, and so name a secret only before such endings.
  private static let secretWords: [String] = ["pwd", "secret", "token", "apikey", "privatekey"]
  private static let secretEndings: [String] = [
    "confirm", "confirmed", "confirmation", "again", "repeat", "hash", "digest", "new", "old",
    "plain", "clear", "text", "value", "temp", "access", "key", "code", "answer", "pem", "1", "2",
  ]

  /// Whether the values under this key or dotted path are secrets.
  package var namesSecret: Bool {
    foldedKey.utf8.split(separator: UInt8(ascii: ".")).contains { step in
      step.elementsEqual("pass".utf8)
        || step.indices.contains {
          "psta".utf8.contains(step[$0]) && Self.startsSecret(step[$0...])
        }
    }
  }

  /// Whether the rest of a folded key is the name of a secret.
  private static func startsSecret(_ text: Substring.UTF8View) -> Bool {
    let rest = { (words: [String]) in
      words.first { text.starts(with: $0.utf8) }.map { Substring(text.dropFirst($0.utf8.count)) }
    }
    guard let tail = rest(passwordWords) else {
      return rest(secretWords).map(isAllEndings) ?? false
    }
    return !descriptions.contains(where: tail.hasPrefix)
      || secretEndings.contains(where: tail.hasSuffix)
  }

  private static func isAllEndings(_ text: Substring) -> Bool {
    var text = text
    while let ending = secretEndings.first(where: text.hasSuffix) { text.removeLast(ending.count) }
    return text.isEmpty
  }

  /// Whether this text, as the value of the field `name`, is a secret, or JSON or a URL that holds one.
  package func holdsSecret(under name: String) -> Bool {
    if name.namesSecret { return !["", "true", "false"].contains(lowercased()) }
    if utf8.contains(UInt8(ascii: "/")), utf8.contains(UInt8(ascii: "@")),
      URLComponents(string: self)?.password?.isEmpty == false
    {
      return true
    }
    guard let opening = utf8.first(where: { $0 > 0x20 }), "[{".utf8.contains(opening), contains(":")
    else { return false }
    return (try? RawJSON(Data(utf8), from: name))?.secrets().isEmpty == false
  }
}
