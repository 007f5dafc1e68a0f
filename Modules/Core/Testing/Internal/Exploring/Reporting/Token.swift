/// A schedule as text: a line with the version, and then the name of each move on a line.
enum Token {
  static let send: String = "send "
  static let muchTimePasses: String = "much time passes"
  static let relaunch: String = "the app is killed, and relaunches"
  private static let version: String = "version 2"

  static func text(of names: [String]) -> String { ([version] + names).joined(separator: "\n") }

  static func names(in token: String) -> [String]? {
    let lines = token.split(whereSeparator: \.isNewline).map { String($0.drop { $0 == " " }) }
    return lines.first == version ? lines.dropFirst().filter { !$0.isEmpty } : nil
  }

  /// The token as an argument of `explore`, in a raw string that nothing in it can end or escape.
  static func argument(_ token: String) -> [String] {
    let longestRun = token.split { $0 != "#" }.map(\.count).max() ?? 0
    let marks = String(repeating: "#", count: longestRun + 1)
    let lines = token.split(separator: "\n").map { "    \($0)" }
    return ["  replaying: \(marks)\"\"\""] + lines + ["    \"\"\"\(marks)"]
  }
}
