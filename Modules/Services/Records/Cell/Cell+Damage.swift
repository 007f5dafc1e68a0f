/// What all the values of a field have in common, by which a cell can be seen to have lost its form.
package enum FieldForm: Equatable, Sendable {
  case any, number
  /// Dates such as `2021-03-04`.
  case date
  /// Codes of this many digits, of which some start with a zero.
  case digits(Int)

  /// The form of a field that holds these texts.
  package init(of texts: [String]) {
    guard let width = texts.first?.utf8.count else {
      self = .any
      return
    }
    let isCode =
      width > 1 && texts.allSatisfy { $0.isDigits && $0.utf8.count == width }
      && texts.contains { $0.hasPrefix("0") }
    self = isCode ? .digits(width) : texts.allSatisfy(SheetDate.isISO) ? .date : .any
  }
}

extension Cell {
  private static let errorNames: Set<String> = [
    "#N/A", "#REF!", "#NAME?", "#DIV/0!", "#VALUE!", "#NUM!", "#NULL!", "#SPILL!", "#CALC!",
    "#ERROR!", "#GETTING_DATA", "#NV", "#WERT!", "#BEZUG!", "#ZAHL!", "#VALEUR!", "#NOM?", "#N/D",
  ]

  /// What a spreadsheet has done to the cell, and the remedy, to follow its text in a message. Nil
  /// if it can be stored in a field of this form, in which other users have the values `held`.
  package func damage(in form: FieldForm, beside held: Set<String> = []) -> String? {
    if isError { return "is a spreadsheet's error. Correct the cell, or empty it." }
    guard !isLiteral else { return nil }
    if ungarbled != nil || text.unicodeScalars.contains("\u{FFFD}") {
      return "has garbled letters. Open the original as UTF-8, and save it as \"CSV UTF-8\"."
    }
    let numbers = Numeral.readings(of: text)
    let asText = "Format the column as text, and enter it again."
    let hasExponent = numbers.first?.exponent != nil && (form == .number || text.contains("E+"))
    let hasLostDigits =
      text.isDigits && text.count > 17 && text.dropFirst(15).allSatisfy { $0 == "0" }
    if hasExponent || hasLostDigits { return "may be rounded. \(asText)" }
    switch form {
    case .number where numbers.count > 1:
      return "may have a mark between its thousands, or before a fraction. Write 1500, or 1.5000."
    case .digits(let width) where numbers.count == 1 && numbers[0].whole.count < width:
      return "has lost its zeros: the others have \(width) digits. \(asText)"
    case .date where !SheetDate.isISO(text):
      let isDate = SheetDate.reading(ofSerial: text) != nil || !SheetDate.readings(of: text).isEmpty
      return isDate ? "is a date in a spreadsheet's own form. Write it as 2021-03-04." : nil
    default:
      let isTurned = SheetDate.isPartial(text) && !held.contains(text)
      return isTurned ? "has been turned into a date. \(asText)" : nil
    }
  }

  /// Such as `#N/A`, `#REF!`, `#WERT!`, `#####` or `Err:502`. A colour or a tag is none.
  private var isError: Bool {
    guard fidelity == .loose || fidelity == .secret else { return false }
    guard text.hasPrefix("#") else { return text.hasPrefix("Err:") && text.dropFirst(4).isDigits }
    if Self.errorNames.contains(text) || text.count > 2 && text.allSatisfy({ $0 == "#" }) {
      return true
    }
    // Each language has names of its own, which look alike. But so may a password.
    return fidelity == .loose
      && text.contains(where: \.isUppercase) && !text.contains { $0.isLowercase || $0 == " " }
      && (text.contains("/") || text.hasSuffix("!") || text.hasSuffix("?"))
  }
}
