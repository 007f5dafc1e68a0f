import Core
import Store

/// The view of the actions around a moment in the past. It stands below that moment's screen.
enum HistoryView {
  static let hints: Page.Hints = [
    ("←→", "step"), ("pgup pgdn", "10 steps"), ("home", "start"), ("esc", "back to now"),
  ]

  static func lines(_ timeline: Timeline<MainAction>, width: Int, rows: Int) -> [Line] {
    let (position, count) = (timeline.position, timeline.actions.count)
    let height = rows < 20 ? 1 : 5
    let first = max(min(position - height / 2, count + 1 - height), 0)
    let steps = (first..<first + height).map { step in
      guard step <= count else { return Line() }
      let action = step == 0 ? "the start" : String(summarizing: timeline.actions[step - 1])
      return Line(" \(step)/\(count)  \(action)", step == position ? .caret : .faint, width: width)
    }
    let heading = Line("── History " + String(repeating: "─", count: max(width - 11, 0)), .warning)
    return height == 1 ? steps : [heading] + steps
  }
}

extension Timeline {
  /// The timeline after a key, or nil if the key leaves it.
  func pressing(_ key: Key) -> Timeline? {
    guard ![.escape, .enter, "t", "q"].contains(key) else { return nil }
    let turned: [Key: Key] = [.left: .up, "h": .up, .right: .down, "l": .down]
    var timeline = self
    let step = (turned[key] ?? key).moving(position, among: actions.count + 1, page: 10)
    timeline.jump(to: step ?? position)
    return timeline
  }
}
