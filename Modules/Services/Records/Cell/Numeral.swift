/// A number as it was written, with every digit kept.
struct Numeral {
  /// A number apart from its spelling: 0.`digits` times ten to the `power`.
  struct Value: Equatable {
    let isNegative: Bool
    /// With no zero at either end.
    let digits: [UInt8]
    let power: Int
  }

  let sign: Substring
  let whole: String
  let fraction: Substring
  let exponent: Int?

  /// The numbers that a text may mean. `52.000,5` has one, `1,500` two, and a word none.
  static func readings(of text: String) -> [Numeral] {
    guard let last = text.utf8.last, last.isDigit, text.utf8.count < 400,
      text.utf8.first.map({ $0.isDigit || "+-".utf8.contains($0) }) == true
    else { return [] }
    if text.isDigits { return [Numeral(sign: "", whole: text, fraction: "", exponent: nil)] }
    let sign = text.prefix(text.first?.isNumber == true ? 0 : 1)
    let sides = text.dropFirst(sign.count).lowercased().split(
      separator: "e", maxSplits: 1, omittingEmptySubsequences: false)
    let exponent = sides.count == 2 ? Int16(sides[1]).map(Int.init) : nil
    guard sides.count == 1 || exponent != nil else { return [] }
    var readings: [Numeral] = []
    for point: Character in [".", ","] {
      let parts = sides[0].split(separator: point, maxSplits: 1, omittingEmptySubsequences: false)
      guard let whole = ungrouped(parts[0]), parts.dropFirst().allSatisfy(\.isDigits),
        exponent == nil || whole == parts[0], whole != readings.first?.whole
      else { continue }
      readings.append(
        Numeral(
          sign: sign, whole: whole, fraction: parts.dropFirst().first ?? "", exponent: exponent))
    }
    return readings
  }

  /// The digits of `52000`, `52,000` or `1 234 567`.
  private static func ungrouped(_ text: Substring) -> String? {
    guard let mark = text.first(where: { !$0.isNumber }) else {
      return text.isDigits ? String(text) : nil
    }
    let groups = text.split(separator: mark, omittingEmptySubsequences: false)
    guard ".,'’ ".contains(mark), groups.allSatisfy(\.isDigits), groups[0].count <= 3,
      groups[0].first != "0", groups.dropFirst().allSatisfy({ $0.count == 3 })
    else { return nil }
    return groups.joined()
  }

  var value: Value {
    let all = (Array(whole.utf8) + fraction.utf8).drop { $0 == 0x30 }
    guard let last = all.lastIndex(where: { $0 != 0x30 }) else {
      return Value(isNegative: false, digits: [], power: 0)
    }
    let digits = Array(all[...last])
    return Value(
      isNegative: sign == "-", digits: digits, power: all.count - fraction.count + (exponent ?? 0))
  }

  /// The same text for every spelling of one value.
  var key: String {
    let value = value
    return
      "\(value.isNegative ? "-" : "").\(String(decoding: value.digits, as: UTF8.self))e\(value.power)"
  }

  /// As JSON spells it.
  var spelling: String {
    let digits = whole.drop { $0 == "0" }
    return (sign == "-" ? "-" : "") + (digits.isEmpty ? "0" : digits)
      + (fraction.isEmpty ? "" : ".\(fraction)") + (exponent.map { "e\($0)" } ?? "")
  }

  /// How much of it comes before the first digit that counts, as `+` and `00` do.
  var padding: Int { (sign == "+" ? 1 : 0) + whole.dropLast().prefix { $0 == "0" }.count }

  /// Whether this is what a spreadsheet shows of a longer number: six digits and an exponent, a
  /// fraction cut to the width of a cell, or the fifteen digits that it keeps of any number.
  func isRounding(of other: Numeral) -> Bool {
    let (own, full) = (value, other.value)
    let kept =
      exponent != nil
      ? whole.count + fraction.count
      : !fraction.isEmpty && own.digits.count >= 9 ? own.digits.count : 15
    guard full.digits.count > kept, own.digits.count <= kept,
      let cut = Int(String(decoding: full.digits.prefix(kept), as: UTF8.self)),
      cut < .max
    else { return false }
    return [cut, cut + 1].contains {
      Numeral(sign: other.sign, whole: "\($0)", fraction: "", exponent: full.power - kept).value
        == own
    }
  }
}

extension UInt8 {
  var isDigit: Bool { (0x30...0x39).contains(self) }
}

extension StringProtocol {
  var isDigits: Bool { !isEmpty && utf8.allSatisfy(\.isDigit) }
}
