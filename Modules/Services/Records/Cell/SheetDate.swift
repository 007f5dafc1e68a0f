import Foundation

/// A day, and perhaps a time, that a text may mean.
struct SheetDate {
  private static let months: [Substring] = "jan feb mar apr may jun jul aug sep oct nov dec".split(
    separator: " ")
  private static let fillers: [Substring] = "mon tue wed thu fri sat sun t z am pm".split(
    separator: " ")

  /// Counted as spreadsheets do, from the end of 1899.
  private let day: Int
  private let minute: Int?
  /// Which way the text was read, if it can be read both ways.
  private var isDayFirst: Bool?

  /// Reads a number of days, such as `44259` or `44259,5`.
  init?(serial text: String) {
    guard let days = Double(text.replacing(",", with: ".")), (1000..<100_000).contains(days) else {
      return nil
    }
    let minutes = Int(days * 1440 + 0.01)
    (day, minute) = (minutes / 1440, text.isDigits ? nil : minutes % 1440)
  }

  private init?(year: Int, month: Int, day: Int, minute: Int?, isDayFirst: Bool?) {
    guard (1...12).contains(month), (1...31).contains(day) else { return nil }
    // A year that starts in March has its leap day last.
    let (years, months) = month < 3 ? (year - 1, month + 9) : (year, month - 3)
    self.day =
      years * 365 + years / 4 - years / 100 + years / 400 + (months * 153 + 2) / 5 + day - 693_900
    (self.minute, self.isDayFirst) = (minute, isDayFirst)
  }

  /// The dates that a text such as `2021-03-04 09:30`, `4/3/21` or `4 March 2021` may mean.
  static func readings(of text: String) -> [SheetDate] {
    guard (5...40).contains(text.utf8.count), text.utf8.contains(where: \.isDigit) else {
      return []
    }
    let lower = text.lowercased()
    let words = lower.split { !$0.isLetter }.map { $0.prefix(3) }
    var numbers = lower.split { !$0.isNumber }
    let named = words.lazy.compactMap(months.firstIndex).first.map { $0 + 1 }
    if let named { numbers.insert("\(named)", at: min(1, numbers.count)) }
    let values = numbers.compactMap { Int32($0) }.map(Int.init)
    guard values.count == numbers.count,
      values.count == 3 || values.count > 4 && lower.contains(":"),
      words.allSatisfy({ months.contains($0) || fillers.contains($0) })
    else { return [] }
    var minute = values.count > 4 ? values[3] * 60 + values[4] : nil
    if words.contains("am") || words.contains("pm") {
      minute = minute.map { $0 % 720 + (words.contains("pm") ? 720 : 0) }
    }
    if numbers[0].count == 4 {
      let date = SheetDate(
        year: values[0], month: values[1], day: values[2], minute: minute, isDayFirst: nil)
      return date.map { [$0] } ?? []
    }
    let years = [2: [1900 + values[2], 2000 + values[2]], 4: [values[2]]][numbers[2].count] ?? []
    return years.flatMap { year in
      (named == nil ? [true, false] : [nil]).compactMap { isDayFirst in
        let (day, month) = isDayFirst == false ? (values[1], values[0]) : (values[0], values[1])
        return SheetDate(year: year, month: month, day: day, minute: minute, isDayFirst: isDayFirst)
      }
    }
  }

  /// Whether the text starts like `2021-03-04`.
  static func isISO(_ text: String) -> Bool {
    text.utf8.prefix(10).map { $0.isDigit ? 0x30 : $0 }.elementsEqual("0000-00-00".utf8)
  }

  /// Whether it is `4-Mar` or `Mar-21`, which a spreadsheet makes of `3-4` or `MARCH21`.
  static func isPartial(_ text: String) -> Bool {
    guard (5...6).contains(text.utf8.count) else { return false }
    let parts = text.lowercased().split(separator: "-")
    return parts.count == 2 && parts.contains(where: \.isDigits)
      && parts.contains(where: months.contains)
  }

  /// Whether this may be `stored` in another form, which may leave out the time.
  func mayBe(_ stored: SheetDate) -> Bool {
    day == stored.day && (minute == nil || minute == stored.minute ?? 0)
      && (isDayFirst == nil || stored.isDayFirst == nil || isDayFirst == stored.isDayFirst)
  }
}
