import Core

/// The view of one action of a recording, and of what it changed.
struct ReplayStep {
  private let number: Int
  private let action: String
  private let changes: [String]

  init<Value: Equatable>(number: Int, action: Any, from old: Value, to new: Value) {
    self.number = number
    self.action = String(summarizing: action).sanitized
    changes = Difference.summary(from: old, to: new).map(\.sanitized)
  }

  func lines(style: TextStyle) -> [String] {
    let head = "\(number)  "
    let indent = String(repeating: " ", count: head.count + 2)
    return [head + style.bold(action)] + changes.map { indent + $0 }
  }

  var jsonMembers: [(String, JSON?)] {
    [("step", JSON(number)), ("action", JSON(action)), ("changes", JSON(changes.map(JSON.init)))]
  }
}
