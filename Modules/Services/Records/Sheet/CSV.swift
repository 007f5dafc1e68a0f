import Foundation
import Services

/// Comma-separated values, by RFC 4180.
package enum CSV {
  /// One row, with quotes where a cell needs them under any of the delimiters that are read.
  package static func line(_ cells: [String]) -> String {
    if cells == [""] { return "\"\"" }
    return cells.map { cell in
      guard cell.utf8.contains(where: { $0 == 0x22 || $0 == 0x2C || $0 == 0x3B || $0 < 0x20 })
      else { return cell }
      let doubled = cell.utf8.flatMap { $0 == 0x22 ? [$0, $0] : [$0] }
      return "\"" + String(decoding: doubled, as: UTF8.self) + "\""
    }.joined(separator: ",")
  }

  /// Text as a cell that no spreadsheet will run.
  package static func guarded(_ text: String) -> String { couldRun(text) ? "'" + text : text }

  /// Text as a cell that a spreadsheet neither runs nor respells, as it would `007` or `3-4`.
  package static func preserved(_ text: String) -> String {
    let isNumeric = text.utf8.allSatisfy { $0.isDigit || "+-.,/:%()eE ".utf8.contains($0) }
    let isAtRisk =
      isNumeric && Int32(text).map({ String($0.magnitude) }) != text
      || !SheetDate.readings(of: text).isEmpty
    // A text in a formula may have 255 characters. None of these has a quote, which would end it.
    guard isAtRisk, text.utf8.contains(where: \.isDigit), text.count <= 255, !text.contains("\"")
    else { return guarded(text) }
    return "=\"\(text)\""
  }

  /// Takes off the apostrophe that ``guarded(_:)`` put on.
  package static func unguarded(_ cell: String) -> String {
    cell.utf8.first == 0x27 && couldRun(cell)
      ? String(decoding: cell.utf8.dropFirst(), as: UTF8.self) : cell
  }

  /// Text that has apostrophes of its own before such a sign counts too, so that it comes back whole.
  private static func couldRun(_ text: String) -> Bool {
    text.unicodeScalars.first { $0 != "'" && $0 != " " }.map(
      "=+-@\t\r\n＝＋－＠".unicodeScalars.contains) ?? false
  }
}
