/// A schedule as text: a line with the version, and then the name of each move on a line.
enum Token {
  private static let version: String = "version 2"

  static func text(of names: [MoveName]) -> String {
    ([version] + names.map(\.description)).joined(separator: "\n")
  }

  /// Nil if it is no token, or if any line is no move.
  static func names(in token: String) -> [MoveName]? {
    let lines = token.split(whereSeparator: \.isNewline)
      .map {
        $0.dropLast($0.reversed().prefix(while: \.isWhitespace).count).drop(while: \.isWhitespace)
      }.filter { !$0.isEmpty }
    let names = lines.dropFirst().compactMap(MoveName.init)
    return lines.first == version[...] && names.count == lines.count - 1 ? names : nil
  }

  /// The token as an argument of `explore`, in a raw string that nothing in it can end or escape.
  static func argument(_ token: String) -> [String] {
    let longestRun = token.split { $0 != "#" }.map(\.count).max() ?? 0
    let marks = String(repeating: "#", count: longestRun + 1)
    let lines = token.split(separator: "\n").map { "    \($0)" }
    return ["  replaying: \(marks)\"\"\""] + lines + ["    \"\"\"\(marks)"]
  }
}
