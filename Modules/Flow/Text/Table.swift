/// Column widths that fit a terminal. The first column identifies a row, so it is never cut.
package struct Table: Equatable, Sendable {
  private static let gap: String = "  "
  private var widths: [Int]

  /// Measures rows of sanitized cells. `slack` widens each column for rows that are yet to come.
  package init(measuring rows: [[String]], width: Int, slack: Int = 0) {
    widths = (rows.first ?? []).indices.map { column in
      slack + rows.reduce(0) { max($0, $1[column].cellWidth) }
    }
    let room = width - Self.gap.count * (widths.count - 1)
    widths = widths.map { min($0, width) }
    while widths.reduce(0, +) > room,
      let widest = widths.indices.dropFirst().max(by: { widths[$0] < widths[$1] }),
      widths[widest] > 1
    {
      widths[widest] -= 1
    }
  }

  /// One row, with no spaces at its end.
  package func line(_ cells: [String]) -> String {
    var line = zip(cells, widths).enumerated()
      .map { $1.0.fitted(to: $0 == 0 ? max($1.1, $1.0.cellWidth) : $1.1) }
      .joined(separator: Self.gap)
    while line.last == " " { line.removeLast() }
    return line
  }
}
