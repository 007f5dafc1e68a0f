import Store

/// The keys and the view of an alert.
extension BrowserAlert {
  /// Only `y` says yes, so that a stray Enter deletes nothing.
  func press(_ key: Key) -> [MainAction] {
    switch key {
    case "y", "Y": [.browser(.alertClosed)] + actions
    case "n", "N", "q", .escape, .enter: [.browser(.alertClosed)]
    default: []
    }
  }

  /// The page, with a box over the middle of its body.
  func covering(_ page: Page, in scene: Scene) -> Page {
    let width = max(min(scene.width - 4, 64), 1)
    let margin = Line("", width: (scene.width - width - 4) / 2)
    let edge = { (left: String, text: String, right: String) in
      let label = " \(text.sanitized) ".fitted(to: min(text.sanitized.cellWidth + 2, width))
      let rule = String(repeating: "─", count: width - label.cellWidth)
      return margin + Line("\(left)─\(label)\(rule)─\(right)", .warning)
    }
    let message = scene.program.explain(message, cause: cause)
    let text = Line.wrapping(message, width: width).prefix(max(scene.height - 2, 0))
      .map { margin + Line("│ ", .warning) + $0.fitted(to: width) + Line(" │", .warning) }
    let hints: Page.Hints = offer.map { [("y", $0), ("n", "no")] } ?? [("enter", "close")]
    let keys = hints.map { "\($0.key): \($0.meaning)" }.joined(separator: " · ")
    let box = [edge("╭", title, "╮")] + text + [edge("╰", keys, "╯")]

    var body = page.lines(filling: scene.height)
    let top = max(scene.height - box.count, 0) / 2
    body.replaceSubrange(top..<min(top + box.count, body.count), with: box)
    return Page(title: page.title, corner: page.corner, body: body, hints: hints)
  }
}
