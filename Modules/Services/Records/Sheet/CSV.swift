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

  /// Text as a formula that gives just that text, which a spreadsheet neither runs nor respells.
  ///
  /// What it would respell depends on its language, as `MARCH4`, `$5` and `WAHR` show. So no text is
  /// taken to be safe.
  package static func preserved(_ text: String) -> String {
    // A formula may have 8,192 characters, and each text in it 255. A scalar counts as two at most.
    let scalars = Array(text.unicodeScalars)
    let parts = stride(from: 0, to: scalars.count, by: 127).map { start in
      let part = scalars[start...].prefix(127).flatMap { $0 == "\"" ? [$0, $0] : [$0] }
      return "\"\(String(String.UnicodeScalarView(part)))\""
    }
    let formula = "=" + parts.joined(separator: "&")
    return text.isEmpty || formula.utf16.count > 8192 ? guarded(text) : formula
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
