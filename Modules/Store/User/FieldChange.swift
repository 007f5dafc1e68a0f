import Core
import Foundation
import Records

/// A new value for any field of a record.
public struct FieldChange: Equatable, Codable, Sendable {
  package enum Input: Equatable, Codable, Sendable {
    /// Text that takes on the field's type. Empty text clears the field.
    case typed(String)
    case exact(FieldValue)
    /// Typed text that is a secret or holds one, which no log or recording shows.
    case secret(Secret)
  }

  /// A familiar field's name, `id`, or a key or dotted path.
  package let name: String
  package let input: Input
  /// Whether it may be a field that no record has.
  package let mayBeNew: Bool

  package init(_ name: String, _ input: Input, mayBeNew: Bool = false) {
    (self.name, self.mayBeNew) = (name, mayBeNew)
    switch input {
    case .typed(let text) where text.holdsSecret(under: name): self.input = .secret(Secret(text))
    case .typed(let text): self.input = .typed(text.trimmingCharacters(in: .whitespaces))
    case .exact(let value): self.input = .exact(value.guarded(as: name))
    case .secret: self.input = input
    }
  }

  package var isSecret: Bool {
    switch input {
    case .typed: false
    case .exact(let value): value.isSecret
    case .secret: true
    }
  }

  /// The text that is to take on the field's type, secret or not. Nil for an exact value.
  package var typedText: String? {
    switch input {
    case .typed(let text): text
    case .exact: nil
    case .secret(let secret): secret.reveal()
    }
  }

  /// The new value as people may read it.
  package var text: String {
    switch input {
    case .typed(let text): text
    case .exact(let value): value.shownText ?? ""
    case .secret(let secret): secret.description
    }
  }

  /// Whether this sets the field `other`, or an object that holds it.
  func covers(_ other: String) -> Bool { other == name || other.hasPrefix(name + ".") }
}
