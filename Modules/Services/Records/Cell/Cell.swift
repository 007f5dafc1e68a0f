import Foundation

/// A value that has come from outside: a sheet's cell, an import's key, or what a test compares with.
///
/// It may have been through a spreadsheet, which respells numbers, dates and accents unasked. So
/// there are two questions to ask of it: ``likeness(to:isNumber:ignoringCase:)`` and
/// ``damage(in:)``.
package struct Cell: Equatable, Sendable {
  /// How far the text can be taken at its word.
  enum Fidelity {
    /// A spreadsheet may have respelled it.
    case loose
    /// It was written `="…"` or `'007`, which a spreadsheet leaves as it is.
    case wrapped
    /// It has been through no spreadsheet, so every character is meant.
    case exact
    /// It is a sheet's secret, in which any character may be meant.
    case secret
  }

  /// The text. Unless it is exact or secret, it is tidied and out of any wrapper.
  package let text: String
  /// Only a cell from JSON has a type other than text.
  package let kind: FieldKind
  let fidelity: Fidelity
  /// The text as it came.
  private let raw: String
  /// What the text was, if it is UTF-8 that has been read as Windows-1252.
  let ungarbled: String?

  package init(_ raw: String) {
    let tidy = raw.tidied
    let literal = tidy.unwrapped
    (text, fidelity) = (literal ?? tidy, literal == nil ? .loose : .wrapped)
    (self.raw, kind, ungarbled) = (raw, .text, raw.ungarbled?.tidied)
  }

  /// A value from JSON, which is stored and compared as it is.
  package init(exactly text: String, kind: FieldKind = .text) {
    self.init(verbatim: text, kind: kind, fidelity: .exact)
  }

  private init(verbatim text: String, kind: FieldKind, fidelity: Fidelity) {
    (self.text, raw, self.kind, self.fidelity, ungarbled) = (text, text, kind, fidelity, nil)
  }

  /// The cell as a value of the field `name`. Nobody sees a secret in a plan, so none is respelled.
  /// Only the formula that an export for Excel puts round it is taken off.
  package func read(as name: String) -> Cell {
    guard fidelity != .exact, text.holdsSecret(under: name) else { return self }
    let literal = raw.unwrapped.flatMap { CSV.preserved($0) == raw ? $0 : nil }
    return Cell(verbatim: literal ?? raw, kind: kind, fidelity: .secret)
  }

  var isLiteral: Bool { fidelity != .loose }

  /// The text without what a mail program puts round an address.
  package var bareText: String { fidelity == .exact ? text : text.bareAddress }

  /// The number as JSON spells it, if the text is one, and only one.
  package var number: String? {
    let readings = Numeral.readings(of: text)
    return readings.count == 1 ? readings[0].spelling : nil
  }

  /// The number with no fraction of zeros, as an age or an id is written.
  package var wholeNumber: String? {
    number.map { $0.split(separator: ".") }.flatMap { parts in
      parts.dropFirst().joined().allSatisfy { $0 == "0" } ? String(parts[0]) : nil
    }
  }

  /// What all the spellings of one key have in common, to look it up by.
  package var lookupKey: String {
    if fidelity == .exact || fidelity == .wrapped { return Cell(text).lookupKey }
    let plain = (ungarbled ?? text).bareAddress.lowercased()
    return Numeral.readings(of: plain).first?.key ?? plain
  }
}
