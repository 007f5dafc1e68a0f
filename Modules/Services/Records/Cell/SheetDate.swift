import Foundation

/// A day, a time of day or both, that a text may mean.
struct SheetDate {
  private static let months: [Substring] = "jan feb mar apr may jun jul aug sep oct nov dec".split(
    separator: " ")
  private static let fillers: [Substring] = "mon tue wed thu fri sat sun t z am pm".split(
    separator: " ")

  /// Counted as spreadsheets do, from the end of 1899.
  private let day: Int
  private let minute: Int?
  private var second: Int?
  /// Which way the text was read, if it can be read both ways.
  private var isDayFirst: Bool?

  /// Reads a number of days, such as `44259` or `44259,5`.
  static func reading(ofSerial text: String) -> SheetDate? {
    guard let days = Double(text.replacing(",", with: ".")), (1000..<100_000).contains(days) else {
      return nil
    }
    let minutes = Int(days * 1440 + 0.01)
    return SheetDate(day: minutes / 1440, minute: text.isDigits ? nil : minutes % 1440)
  }

  /// The dates that a text such as `2021-03-04 09:30`, `4/3/21` or `4 March 2021` may mean.
  static func readings(of text: String) -> [SheetDate] {
    guard (4...40).contains(text.utf8.count), text.utf8.contains(where: \.isDigit) else {
      return []
    }
    let lower = text.lowercased()
    let words = lower.split { !$0.isLetter }.map { $0.prefix(3) }
    var numbers = lower.split { !$0.isNumber }
    let named = words.lazy.compactMap(months.firstIndex).first.map { $0 + 1 }
    if let named { numbers.insert("\(named)", at: min(1, numbers.count)) }
    let values = numbers.compactMap { Int32($0) }.map(Int.init)
    guard values.count == numbers.count,
      words.allSatisfy({ months.contains($0) || fillers.contains($0) })
    else { return [] }
    // A time alone is on day 0, as it is in a spreadsheet.
    let isTimeAlone = lower.first { !$0.isNumber } == ":"
    let time = Array(values.dropFirst(isTimeAlone ? 0 : 3))
    guard time.isEmpty ? values.count == 3 : time.count > 1 && lower.contains(":") else {
      return []
    }
    var minute = time.isEmpty ? nil : time[0] * 60 + time[1]
    if words.contains("am") || words.contains("pm") {
      minute = minute.map { $0 % 720 + (words.contains("pm") ? 720 : 0) }
    }
    let days = isTimeAlone ? [(0, nil)] : days(values, spelled: numbers, isMonthNamed: named != nil)
    return days.map {
      SheetDate(day: $0, minute: minute, second: time.dropFirst(2).first, isDayFirst: $1)
    }
  }

  /// The days that three numbers may mean.
  private static func days(_ values: [Int], spelled numbers: [Substring], isMonthNamed: Bool)
    -> [(day: Int, isDayFirst: Bool?)]
  {
    if numbers[0].count == 4 {
      return serial(year: values[0], month: values[1], day: values[2]).map { [($0, nil)] } ?? []
    }
    let years = [2: [1900 + values[2], 2000 + values[2]], 4: [values[2]]][numbers[2].count] ?? []
    return years.flatMap { year in
      (isMonthNamed ? [nil] : [true, false]).compactMap { (isDayFirst: Bool?) in
        let (day, month) = isDayFirst == false ? (values[1], values[0]) : (values[0], values[1])
        return serial(year: year, month: month, day: day).map { ($0, isDayFirst) }
      }
    }
  }

  private static func serial(year: Int, month: Int, day: Int) -> Int? {
    guard (1...12).contains(month), (1...31).contains(day) else { return nil }
    // A year that starts in March has its leap day last.
    let (years, months) = month < 3 ? (year - 1, month + 9) : (year, month - 3)
    let leapDays = years / 4 - years / 100 + years / 400
    return years * 365 + leapDays + (months * 153 + 2) / 5 + day - 693_900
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
      && (second == nil || second == stored.second ?? 0)
      && (isDayFirst == nil || stored.isDayFirst == nil || isDayFirst == stored.isDayFirst)
  }
}
