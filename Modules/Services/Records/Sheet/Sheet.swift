import Foundation
import Services

/// The rows of a file that is being imported.
package struct Sheet: Equatable, Sendable {
  package struct Row: Equatable, Sendable {
    /// Where it is, such as `line 7`.
    package let place: String
    /// Its values, by the position of their column. An empty cell has none.
    package let cells: [Int: Cell]

    init(place: String, cells: [Int: Cell]) {
      (self.place, self.cells) = (place, cells.filter { !$1.text.allSatisfy(\.isWhitespace) })
    }
  }

  /// Why a file is no sheet, in words that follow its name.
  package struct Problem: Error {
    /// The problems for which there may be another remedy than to change the file.
    package enum Cause: String, Sendable { case noKeyColumn, encoding }

    package let message: String
    package let cause: Cause?

    init(_ message: String, cause: Cause? = nil) { (self.message, self.cause) = (message, cause) }
  }

  static let rowLimit: Int = 200_000
  static let tooLong: Problem = Problem(
    "it has more than the limit of \(rowLimit) rows or \(CSVReader.columnLimit) columns. Split it.")

  package let columns: [String]
  package let rows: [Row]
}

extension Sheet {
  /// Reads CSV with a column called one of `keys`, or any of the forms of JSON that a source may have.
  package init(
    _ data: Data, name: String, keys: [String], layout: RecordLayout = .standard,
    encoding: SheetEncoding = .utf8
  ) throws {
    let text = try Self.text(of: data, encoding: encoding)
    let isNamedForCSV = [".csv", ".tsv"].contains(where: name.lowercased().hasSuffix)
    let opening = text.utf8.first { $0 > 0x20 }.map(Unicode.Scalar.init)
    if RecordList.isNamedForLines(name) || !isNamedForCSV && (opening == "[" || opening == "{") {
      try self.init(RecordList(file: Data(text.utf8), name: name), layout: layout)
    } else {
      try self.init(csv: Array(text.utf8), keys: keys)
    }
  }

  private init(_ list: RecordList, layout: RecordLayout) throws {
    var positions: [String: Int] = [:]
    let rows = try zip(1..., list.records).map { number, record in
      guard number <= Self.rowLimit else { throw Self.tooLong }
      guard record.isObject else { throw Problem("record \(number) is not an object.") }
      var cells: [Int: Cell] = [:]
      for leaf in layout.read(record).leaves {
        let position = positions[leaf.name] ?? positions.count
        guard position < CSVReader.columnLimit else { throw Self.tooLong }
        positions[leaf.name] = position
        let cell = leaf.value.reading.map { Cell(exactly: $0.text, kind: $0.kind) } ?? Cell("")
        guard cells.updateValue(cell, forKey: position) == nil else {
          throw Problem("record \(number) has \"\(leaf.name)\" twice.")
        }
      }
      return Row(place: "record \(number)", cells: cells)
    }
    self.init(columns: positions.sorted { $0.value < $1.value }.map(\.key), rows: rows)
  }
}
