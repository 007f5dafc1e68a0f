import Core
import Foundation
import Records

/// The rows of a file that is being imported.
package struct Sheet: Equatable, Sendable {
  package struct Row: Equatable, Sendable {
    /// Where it is, such as `line 7`.
    package let place: String
    /// Its values, by the position of their column. An empty cell has none.
    package let cells: [Int: FieldValue]

    package init(place: String, cells: [Int: FieldValue]) {
      self.place = place
      self.cells = cells.filter { $1.text?.allSatisfy(\.isWhitespace) == false }
    }
  }

  package static let rowLimit: Int = 200_000
  package static let tooLong: ModelError = ModelError(
    .invalidInput,
    "it has more than the limit of \(rowLimit) rows or \(CSVReader.columnLimit) columns. Split it.")

  package let columns: [String]
  package let rows: [Row]

  package init(columns: [String], rows: [Row]) { (self.columns, self.rows) = (columns, rows) }

  /// Reads CSV whose header has a column called `key`. That tells it from a title above it.
  package init(csv data: Data, key: String) throws(ModelError) {
    var (header, reader) = try Self.header(in: Self.utf8(data), with: key)
    var rows: [Row] = []
    while let (line, cells) = try reader.next() {
      let values = cells.enumerated().map { ($0, FieldValue.text(CSV.unguarded($1))) }
      let row = Row(place: "line \(line)", cells: Dictionary(uniqueKeysWithValues: values))
      guard !row.cells.isEmpty else { continue }
      // With a cell too few or too many, the others may stand under the wrong columns.
      let named = (header.lastIndex { !$0.isEmpty } ?? 0) + 1
      guard cells.count >= named, row.cells.keys.allSatisfy({ $0 < header.count }) else {
        throw ModelError(
          .invalidInput,
          "line \(line): it has \(cells.count) cells, and the header \(header.count). Give each "
            + "column a cell, and quote one that holds the delimiter.")
      }
      guard rows.count < Self.rowLimit else { throw Self.tooLong }
      rows.append(row)
    }
    self.init(columns: header, rows: rows)
  }

  private static func utf8(_ data: Data) throws(ModelError) -> [UInt8] {
    let isUTF16 = data.starts(with: [0xFF, 0xFE]) || data.starts(with: [0xFE, 0xFF])
    guard let text = String(data: data, encoding: isUTF16 ? .utf16 : .utf8), !text.utf8.contains(0)
    else {
      throw ModelError(.invalidInput, "it is not Unicode text. Save it as \"CSV UTF-8\".")
    }
    return Array(text.utf8.dropFirst(text.unicodeScalars.first == "\u{FEFF}" ? 3 : 0))
  }

  /// The header, and a reader of what follows it. Of the early rows that name the key, under any
  /// delimiter, it is the one with the most cells.
  private static func header(in bytes: [UInt8], with key: String) throws(ModelError) -> (
    [String], CSVReader
  ) {
    var best: (cells: [String], reader: CSVReader, count: Int)?
    var failure: ModelError?
    for delimiter in ",;\t".unicodeScalars {
      var reader = CSVReader(bytes, delimiter: delimiter)
      do {
        for _ in 0..<50 {
          guard let row = try reader.next() else { break }
          let cells = row.cells.map {
            CSV.unguarded($0).trimmingCharacters(in: .whitespacesAndNewlines)
          }
          guard cells.contains(where: { $0.foldedColumn == key.foldedColumn }) else { continue }
          let count = cells.count { !$0.isEmpty }
          if count > best?.count ?? 0 { best = (cells, reader, count) }
          if count > 1 { break }
        }
      } catch {
        failure = failure ?? error
      }
    }
    if let best { return (best.cells, best.reader) }
    throw ModelError(
      .invalidInput, because: ErrorCause.noKeyColumn,
      "no header in the first 50 rows has the column \"\(key)\".\(failure.map { " See \($0.message)" } ?? "")"
    )
  }
}

extension String {
  /// A column's or field's name in lower case, with no spaces, hyphens or underscores.
  var foldedColumn: String { lowercased().filter { !$0.isWhitespace && $0 != "-" && $0 != "_" } }

  /// A value as it is compared with a cell: with no space around it, and one kind of space and of
  /// line end.
  var trimmedCell: String {
    var text = utf8.contains(0xA0) ? replacing("\u{A0}", with: " ") : self
    if utf8.contains(0x0D) { text = text.replacing("\r\n", with: "\n").replacing("\r", with: "\n") }
    let isPadded = text.first?.isWhitespace == true || text.last?.isWhitespace == true
    return isPadded ? text.trimmingCharacters(in: .whitespacesAndNewlines) : text
  }
}
