import CoreTesting
import Foundation
import Records
import Testing

/// Makes stored values, and what spreadsheets and mail programs make of them.
private struct Spreadsheet {
  var random = SeededGenerator(seed: 11)

  mutating func number(_ range: ClosedRange<Int>) -> Int { .random(in: range, using: &random) }

  mutating func digits(_ count: Int) -> String {
    "\(number(1...9))" + (1..<count).map { _ in "\(number(0...9))" }.joined()
  }

  mutating func next(_ kind: Int) throws -> (stored: String, cells: [String]) {
    switch kind {
    case 0:
      let code = digits(3)
      return (
        "00" + code, [code, code + ".0", "'00" + code, "=\"00\(code)\"", "\u{FEFF}\(code)\r"]
      )
    case 1:
      let long = digits(number(19...22))
      let short = String(format: "%.5E", try #require(Double(long)))
      let cut = long.prefix(15) + String(repeating: "0", count: long.count - 15)
      return (long, [short, short.replacing(".", with: ","), String(cut)])
    case 2:
      let serial = number(20_000...60_000)
      let date = Date(timeIntervalSince1970: Double(serial - 25_569) * 86_400)
      let format = DateFormatter()
      (format.locale, format.timeZone) = (Locale(identifier: "en_US_POSIX"), .gmt)
      let forms = [
        "yyyy-MM-dd", "dd/MM/yyyy", "M/d/yy", "d.M.yyyy HH:mm", "d-MMM-yy", "MMMM d, yyyy",
      ]
      .map { pattern in
        format.dateFormat = pattern
        return format.string(from: date)
      }
      return (forms[0], forms.dropFirst() + ["\(serial)"])
    case 3:
      let name = "N\(digits(4))" + ["ë", "ü", "à", "í", "ø", "Łę", "山田"][number(0...6)]
      let garbled = name.utf8.map {
        String(data: Data([$0]), encoding: .windowsCP1252) ?? String(Unicode.Scalar($0))
      }
      return (name, [garbled.joined()])
    default:
      let email = "p\(digits(4))@example.com"
      return (email, ["mailto:\(email)", "\(email);", "P <\(email)>", "\u{200B}\(email)\u{A0}"])
    }
  }
}

struct CellTests {
  @Test(arguments: 0..<5)
  func whatASpreadsheetMakesOfAValueMeansThatValueAndNoOther(kind: Int) throws {
    var sheet = Spreadsheet()
    for _ in 0..<100 {
      let ((stored, cells), other) = (try sheet.next(kind), try sheet.next(kind).stored)
      #expect(Cell(stored).damage(in: FieldForm(of: [other])) == nil, "\(stored)")
      #expect(Cell(stored).likeness(to: other) == (stored == other ? .same : .different))
      for cell in cells.map({ Cell($0) }) {
        let likeness = cell.likeness(to: stored)
        #expect(likeness.changesNothing, "\(cell.text) for \(stored)")
        #expect(!likeness.identifies || cell.lookupKey == Cell(stored).lookupKey)
        #expect(stored == other || !cell.likeness(to: other).identifies)
        // As a new value it is stored as it was meant, or not at all.
        let isRefused = cell.damage(in: FieldForm(of: [other])) != nil
        #expect(isRefused || cell.bareText == stored, "\(cell.text) for \(stored)")
      }
    }
  }

  @Test(arguments: [
    ("00123", "123", Likeness.restored), ("41445550001", "+41445550001", .respelled),
    ("9:00:00 AM", "09:00", .blurred), ("2021-03-04 10:11:59", "2021-03-04 10:11:12", .different),
    ("1.1", "1.10", .blurred), ("1.10", "1.1", .different), ("TRUE", "true", .respelled),
    ("?ukasz", "Łukasz", .blurred), ("Zoë", "ZoÃ«", .restored),
    ("03/04/2021", "04/03/2021", .different),
    ("3/4/2021 2:30 PM", "2021-03-04 14:30:00", .blurred), ("555 010 100", "555010100", .different),
    ("2021-03-04 15:00", "2021-03-04 14:30:00", .different), ("=\"123\"", "00123", .restored),
    ("47.12345679", "47.123456789012", .blurred), ("123456789000", "123456789012", .different),
  ])
  func aRealChangeIsToldFromARespelling(cell: String, stored: String, likeness: Likeness) {
    #expect(Cell(cell).likeness(to: stored) == likeness)
  }

  @Test(arguments: [
    "#N/A", "#REF!", "#NAME?", "#DIV/0!", "#WERT!", "#NV", "#####", "Err:502", "1.23457E+11",
    "ZÃ¼rich", "Z\u{FFFD}rich", "4-Mar",
  ])
  func damageIsNamedUnlessTheCellIsLiteral(text: String) {
    #expect(Cell(text).damage(in: .any) != nil && Cell("=\"\(text)\"").damage(in: .any) == nil)
  }

  @Test(arguments: [
    "#FF0000", "#1", "#sales", "N/A", "JOSÉ’S", "São Paulo", "12E3", "Åsa", "می‌خواهم",
  ])
  func ordinaryTextIsKeptAsItIs(text: String) {
    #expect(Cell(text).damage(in: .any) == nil && Cell(text).text == text)
  }

  @Test(arguments: [
    ("52000,5", "52000.5"), ("52,000.5", "52000.5"), ("52.000,5", "52000.5"), ("0.500", "0.500"),
    ("-1 234 567", "-1234567"), ("52'000", "52000"), ("1,500", nil), ("1.500", nil), ("1,2,3", nil),
  ])
  func aNumberIsReadIfItHasOneMeaning(text: String, number: String?) {
    #expect(Cell(text).number == number)
  }
}
