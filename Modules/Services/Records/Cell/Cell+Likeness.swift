import Foundation

/// How a cell stands to a stored value.
package enum Likeness: Sendable {
  /// It is that value, apart from what cannot be seen.
  case same
  /// It is that value less well spelled: with its zeros dropped, its accents garbled, or `mailto:`.
  case respelled
  /// It is that value better spelled, since the stored one has suffered such a loss.
  case restored
  /// It is what a spreadsheet makes of that value, but of others too: `1.2E+11`, or `04/03/2021`.
  case blurred
  case different

  /// Whether storing the cell would change nothing, or only lose something.
  package var changesNothing: Bool { self != .restored && self != .different }

  /// Whether the cell, as a key or in a test, names that value.
  package var identifies: Bool { self != .blurred && self != .different }
}

extension Cell {
  /// Whether the cell means a stored value. Imports, keys and tests all ask here.
  package func likeness(to stored: String, isNumber: Bool = false, ignoringCase: Bool = false)
    -> Likeness
  {
    let isEqual = { (one: String, other: String) in
      one == other || ignoringCase && one.lowercased() == other.lowercased()
    }
    if text == stored { return .same }
    if fidelity == .secret { return .different }
    if fidelity == .exact {
      if isEqual(text, stored) { return .same }
      // It is to be stored as it is, but what cannot be seen makes no second user of a key.
      return isEqual(text.tidied.bareAddress, stored.tidied.bareAddress) ? .restored : .different
    }
    // A formula keeps the spaces around its text, which tidying takes off the stored one.
    if fidelity == .wrapped, text == Cell(CSV.preserved(stored)).text { return .same }
    let other = Cell(stored)
    if isEqual(text, other.text) { return .same }
    if let likeness = likeness(toNumber: other.text, isNumber: isNumber) { return likeness }
    let plain = (ungarbled ?? text).bareAddress
    if isEqual(plain, other.text) { return .respelled }
    if isEqual(plain, (other.ungarbled ?? other.text).bareAddress) { return .restored }
    if isLiteral { return .different }
    if ["TRUE", "FALSE"].contains(text), text == other.text.uppercased() { return .respelled }
    return isDate(other.text) || hasLostLetters(of: other.text) ? .blurred : .different
  }

  /// Whether two new keys are one: once either is stored, the other would find it.
  package func isSameKey(as other: Cell, isNumber: Bool) -> Bool {
    if isNumber, lookupKey == other.lookupKey { return true }
    return likeness(to: other.bareText, ignoringCase: true).identifies
      || other.likeness(to: bareText, ignoringCase: true).identifies
  }

  /// Nil unless both are numbers.
  private func likeness(toNumber stored: String, isNumber: Bool) -> Likeness? {
    let readings = Numeral.readings(of: text)
    // A stored number has one meaning. Spaces in a text, as in a phone number, are there on purpose.
    guard !readings.isEmpty, isNumber || !text.utf8.contains(0x20) && !stored.utf8.contains(0x20),
      case let others = Numeral.readings(of: stored).prefix(isNumber ? 1 : 2), !others.isEmpty
    else { return nil }
    for own in readings {
      for other in others {
        guard own.value == other.value else {
          if !isLiteral, own.isRounding(of: other) { return .blurred }
          continue
        }
        let isCertain = readings.count == 1 && others.count == 1 && own.exponent == other.exponent
        if isNumber { return isCertain ? .same : .blurred }
        // As text, 1.1 and 1.10 are two versions.
        if !other.fraction.isEmpty, own.fraction.count > other.fraction.count { return .different }
        if own.padding > other.padding || isLiteral { return .restored }
        return isCertain && own.fraction.count >= other.fraction.count ? .respelled : .blurred
      }
    }
    return .different
  }

  private func isDate(_ stored: String) -> Bool {
    // No spreadsheet writes a time with a T, so that one was meant.
    guard !(SheetDate.isISO(text) && text.contains("T")) else { return false }
    let own = SheetDate.reading(ofSerial: text).map { [$0] } ?? SheetDate.readings(of: text)
    return !own.isEmpty
      && SheetDate.readings(of: stored).contains { date in own.contains { $0.mayBe(date) } }
  }

  /// A narrow encoding saves `?` for each letter that it lacks.
  private func hasLostLetters(of stored: String) -> Bool {
    text.unicodeScalars.elementsEqual(stored.unicodeScalars) {
      $0 == $1 || !$1.isASCII && ($0 == "?" || $0 == "\u{FFFD}")
    }
  }
}
