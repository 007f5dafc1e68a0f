import Store

/// The view of what surrounds every screen: a title above, and the status and the keys below.
struct Frame {
  /// The lines that it takes.
  static let height: Int = 3

  let source: String
  let usesColor: Bool

  func lines(_ page: Page, panel: [Line], in scene: Scene) -> [String] {
    let corner = page.corner + (page.body.count > scene.height ? " ↓ " : " ")
    let title =
      (Line(" " + scene.program.name, .accent) + Line(" › ", .faint) + Line(page.title, .bold))
      .beside(Line(" " + corner, .faint), width: scene.width)
    let body = page.lines(filling: scene.height)
    let status = page.status ?? StatusLine.line(source: source, in: scene)
    return ([title] + body + [status] + panel + [hints(page.hints, width: scene.width)])
      .map { $0.fitted(to: scene.width).rendered(usesColor: usesColor) }
  }

  /// Leaves out the hints that do not fit, but never the last, which leads to the rest or back.
  private func hints(_ hints: Page.Hints, width: Int) -> Line {
    var lines = hints.map { Line(" \($0.key) ", .accent) + Line("\($0.meaning) ", .faint) }
    while lines.count > 1, lines.reduce(Line(), +).width > width {
      lines.remove(at: lines.count - 2)
    }
    return lines.reduce(Line(), +)
  }
}
