/// Remembers what a terminal shows, so that only the lines that change are written.
package struct Painter {
  private var shown: [String] = []

  /// Starts with a terminal whose contents are unknown.
  package init() {}

  /// What to write for the terminal to show these lines, each of which fills its row.
  package mutating func paint(_ lines: [String]) -> String {
    defer { shown = lines }
    return lines.indices.filter { $0 >= shown.count || shown[$0] != lines[$0] }
      .map { "\u{1B}[\($0 + 1)H\u{1B}[K\(lines[$0])" }.joined()
  }
}
