import Core
import Store

/// The view of the list. It reads only the rows in view, so its cost does not grow with the list.
enum ListView {
  static func rowCount(in scene: Scene) -> Int {
    max(scene.height - heading(in: scene).count - 1, 1)
  }

  static func page(top: Int, in scene: Scene) -> Page {
    let rows = scene.rows
    let hints: Page.Hints =
      scene.browser.route == .search
      ? [("↑↓", "move"), ("enter", "keep"), ("esc", "clear")]
      : Shortcut.hints(in: scene)
    return Page(
      title: "Users", corner: rows.count == 0 ? "" : "\(rows.cursor + 1)/\(rows.count)",
      body: heading(in: scene) + (rows.count == 0 ? empty(scene) : table(top: top, in: scene)),
      hints: hints)
  }

  /// Why the list could not be loaded, and the search field.
  private static func heading(in scene: Scene) -> [Line] {
    let (search, isTyping) = (scene.browser.search, scene.browser.route == .search)
    let error = Line.wrapping(
      scene.directory.listing.error.map(scene.program.explain) ?? "", .bad, width: scene.width - 2
    )
    .prefix(scene.rows.users.isEmpty ? .max : scene.height / 3).map { Line(" ") + $0 }
    let field = Line(" / ", .accent) + search.line(width: scene.width - 3, hasFocus: isTyping)
    return error + (isTyping || !search.text.isEmpty ? [field] : [])
  }

  private static func empty(_ scene: Scene) -> [Line] {
    let text =
      if !scene.rows.users.isEmpty {
        "No user matches. Esc clears the search."
      } else if scene.directory.listing.error != nil {
        "Press r to try again."
      } else if scene.directory.loadedAt == nil { "Loading…" } else {
        "No users yet. Press a to add one."
      }
    return [Line(), Line(" " + text, .faint)]
  }

  private static func table(top: Int, in scene: Scene) -> [Line] {
    let rows = scene.rows
    let shown = (top..<min(top + rowCount(in: scene), rows.count)).map { ($0, rows[$0]) }
    let columns = ListColumns(in: scene, showing: shown.compactMap(\.1))
    let unconfirmed = Set(scene.directory.pendingIDs)
    let marked = scene.browser.marks ?? []
    return [Line("  " + columns.header, .bold)]
      + shown.map { row, user in
        guard let user else { return Line() }
        let (isSelected, isSaving) = (row == rows.cursor, unconfirmed.contains(user.id))
        let marks =
          (isSelected ? "›" : " ") + (isSaving ? "*" : marked.contains(user.id) ? "•" : " ")
        let ink: Ink = isSelected ? .selected : isSaving ? .warning : .plain
        return Line(marks + columns.row(user), ink, width: scene.width)
      }
  }
}
