/// A point in a schedule at which several things could happen next, and which of them did.
struct Choice {
  private static let version: String = "1:"

  var index: Int
  let count: Int

  /// Such as `1:0/2,2/3`. With the counts, a token that no longer fits the code is noticed.
  static func token(for choices: [Choice]) -> String {
    version + choices.map { "\($0.index)/\($0.count)" }.joined(separator: ",")
  }

  static func parse(_ token: String) -> [Choice]? {
    guard token.hasPrefix(version) else { return nil }
    var choices: [Choice] = []
    for field in token.dropFirst(version.count).split(separator: ",") {
      let numbers = field.split(separator: "/").map { Int($0) }
      guard numbers.count == 2, let index = numbers[0], let count = numbers[1],
        index >= 0, index < count
      else { return nil }
      choices.append(Choice(index: index, count: count))
    }
    return choices
  }
}
