extension Sheet {
  /// A row that names the key, under one of the delimiters.
  private struct Header {
    let titles: [String]
    let delimiter: Unicode.Scalar
    let line: Int

    var count: Int { titles.count { !$0.isEmpty } }
  }

  /// Reads CSV whose header has a column called one of `keys`. That tells it from a title above it.
  init(csv bytes: [UInt8], keys: [String]) throws(Problem) {
    // Under a wrong delimiter one cell may be the whole file, so only its start is searched.
    let header = try Self.header(in: Array(bytes.prefix(1 << 18)), with: keys)
    let named = (header.titles.lastIndex { !$0.isEmpty } ?? 0) + 1
    var (reader, rows) = (CSVReader(bytes, delimiter: header.delimiter), [Row]())
    while let (line, texts) = try reader.next() {
      guard line > header.line else { continue }
      let cells = texts.enumerated().map { ($0, Cell(CSV.unguarded($1))) }
      let row = Row(place: "line \(line)", cells: Dictionary(uniqueKeysWithValues: cells))
      // Two exports, joined, have the header twice. One cell alone may be somebody's key.
      let isHeader = header.count > 1 && cells.lazy.map(\.1.text).elementsEqual(header.titles)
      guard !row.cells.isEmpty, !isHeader else { continue }
      // With a cell too few or too many, the others may stand under the wrong columns.
      guard cells.count >= named, row.cells.keys.allSatisfy({ $0 < header.titles.count }) else {
        throw Problem(
          "line \(line): it has \(cells.count) cells, and the header \(header.titles.count). Give "
            + "each column a cell, and quote one that holds the delimiter.")
      }
      guard rows.count < Self.rowLimit else { throw Self.tooLong }
      rows.append(row)
    }
    self.init(columns: header.titles, rows: rows)
  }

  /// Of the early rows that name the key, under any delimiter, the one with the most cells.
  private static func header(in bytes: [UInt8], with keys: [String]) throws(Problem) -> Header {
    let folded = keys.map(\.foldedColumn)
    var (best, failure) = (Header?.none, Problem?.none)
    for delimiter in ",;\t".unicodeScalars {
      var reader = CSVReader(bytes, delimiter: delimiter)
      do {
        for _ in 0..<50 {
          guard let (line, cells) = try reader.next() else { break }
          let titles = cells.map { Cell(CSV.unguarded($0)).text }
          guard titles.contains(where: { folded.contains($0.foldedColumn) }) else { continue }
          let header = Header(titles: titles, delimiter: delimiter, line: line)
          if header.count > best?.count ?? 0 { best = header }
          if header.count > 1 { break }
        }
      } catch {
        failure = failure ?? error
      }
    }
    if let best { return best }
    let reason = failure.map { " See \($0.message)" } ?? ""
    throw Problem(
      "no header in the first 50 rows has the column \"\(keys.joined(separator: "\" or \""))\".\(reason)",
      cause: .noKeyColumn)
  }
}
