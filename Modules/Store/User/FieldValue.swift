import Core
import Foundation
import Records

/// The value of one of a record's fields.
package enum FieldValue: Equatable, Codable, Sendable {
  case text(String)
  /// A number, as it was spelled.
  case number(String)
  case flag(Bool)
  /// An array or an object.
  case json(String)
  case null
  /// A value of any type that is a secret or holds one. No log, recording or cache gets its text.
  case secret(Secret, FieldKind)

  package init(_ text: String, as kind: FieldKind) {
    switch kind {
    case .text: self = .text(text)
    case .number: self = .number(text)
    case .flag: self = .flag(text == "true")
    case .json: self = .json(text)
    }
  }

  /// The value as people read it. Null has none.
  package var text: String? {
    switch self {
    case .text(let text), .number(let text), .json(let text): text
    case .flag(let flag): String(flag)
    case .secret(let secret, _): secret.reveal()
    case .null: nil
    }
  }

  /// The text for a plan or a message, which hides a secret.
  package var shownText: String? {
    if case .secret(let secret, _) = self { secret.description } else { text }
  }

  package var isSecret: Bool {
    if case .secret = self { true } else { false }
  }

  /// The value as the field `name` keeps it.
  package func guarded(as name: String) -> FieldValue {
    guard let text, let kind, text.holdsSecret(under: name) else { return self }
    return .secret(Secret(text), kind)
  }

  package var kind: FieldKind? {
    switch self {
    case .text: .text
    case .number: .number
    case .flag: .flag
    case .json: .json
    case .secret(_, let kind): kind
    case .null: nil
    }
  }

  /// How a cell, a key or a test's value stands to this one.
  func likeness(of cell: Cell, ignoringCase: Bool = false) -> Likeness {
    if isSpelled(cell.text) { return .same }
    return cell.likeness(to: text ?? "", isNumber: kind == .number, ignoringCase: ignoringCase)
  }

  /// Whether `text` spells this value, as `TRUE` does true and `1.50` does 1.5.
  func isSpelled(_ text: String) -> Bool {
    if self.text ?? "" == text { return true }
    switch (self, kind?.value(of: text)) {
    case (.number(let own), .number(let other)?):
      return Decimal(string: own) == Decimal(string: other)
    case (.json(let own), .json(let other)?): return own.sortedJSON == other.sortedJSON
    case (.secret(let own, let kind), _): return FieldValue(own.reveal(), as: kind).isSpelled(text)
    case (_, let other): return self == other
    }
  }
}

extension FieldKind {
  /// The value that `text` spells, or nil if it spells none of this kind.
  package func value(of text: String) -> FieldValue? {
    switch self {
    case .text: return .text(text)
    case .number:
      // `Double` also takes `007`, `.5` and `0x1F`, which JSON does not. The pattern is slow, so it is last.
      let isNumber =
        Int(text).map { String($0) } == text
        || Double(text)?.isFinite == true
          && text.wholeMatch(of: /-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]{1,2})?/) != nil
      return isNumber ? .number(text) : nil
    case .flag:
      let flags = ["true": true, "yes": true, "1": true, "false": false, "no": false, "0": false]
      return flags[text.lowercased()].map(FieldValue.flag)
    case .json: return text.sortedJSON == nil ? nil : .json(text)
    }
  }

  /// Why the field `name`, of this kind, cannot be given `text`. Empty text clears a field.
  package func problem(with text: String, for name: String) -> String? {
    guard !text.isEmpty, value(of: text) == nil else { return nil }
    let noun = [.number: "a number", .flag: "true or false"][self] ?? "a JSON array or object"
    // Text that is not quite JSON may hold a secret all the same.
    let isQuotable = self != .json && !name.namesSecret
    return "\(name) must be \(noun)\(isQuotable ? ", not \"\(text)\"" : "")."
  }
}

extension String {
  fileprivate var sortedJSON: Data? {
    try? JSONSerialization.data(
      withJSONObject: JSONSerialization.jsonObject(with: Data(utf8)), options: .sortedKeys)
  }
}
