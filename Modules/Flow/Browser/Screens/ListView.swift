import Core
import Store

/// The view of the list. It reads only the rows in view, so its cost does not grow with the list.
enum ListView {
  /// Each column's share of the width, and the narrowest window that has it. The age needs no share.
  private static let columns: [(field: UserField, share: Int, from: Int)] = [
    (.name, 4, 0), (.age, 0, 0), (.username, 3, 100), (.email, 5, 70), (.city, 3, 40),
  ]

  static func rowCount(in scene: Scene) -> Int {
    max(scene.height - heading(in: scene).count - 1, 1)
  }

  static func page(top: Int, in scene: Scene) -> Page {
    let rows = scene.rows
    let hints: Page.Hints =
      scene.browser.route == .search
      ? [("↑↓", "move"), ("enter", "keep"), ("esc", "clear")]
      : [
        ("enter", "open"), ("/", "search"), ("a", "add"), ("e", "edit"), ("d", "delete"),
        ("u", "undo"), ("q", "quit"), ("?", "keys"),
      ]
    return Page(
      title: "Users", corner: rows.count == 0 ? "" : "\(rows.cursor + 1)/\(rows.count)",
      body: heading(in: scene) + (rows.count == 0 ? empty(scene) : table(top: top, in: scene)),
      hints: hints)
  }

  /// Why the list could not be loaded, and the search field.
  private static func heading(in scene: Scene) -> [Line] {
    let (search, isTyping) = (scene.browser.search, scene.browser.route == .search)
    let error = Line.wrapping(
      scene.browser.loadedAt.error?.message ?? "", .bad, width: scene.width - 2
    )
    .prefix(scene.rows.users.isEmpty ? .max : scene.height / 3).map { Line(" ") + $0 }
    let field = Line(" / ", .accent) + search.line(width: scene.width - 3, hasFocus: isTyping)
    return error + (isTyping || !search.text.isEmpty ? [field] : [])
  }

  private static func empty(_ scene: Scene) -> [Line] {
    let text =
      if !scene.rows.users.isEmpty {
        "No user matches. Esc clears the search."
      } else if scene.browser.loadedAt.error != nil {
        "Press r to try again."
      } else if scene.browser.loadedAt.value == nil { "Loading…" } else {
        "No users yet. Press a to add one."
      }
    return [Line(), Line(" " + text, .faint)]
  }

  private static func table(top: Int, in scene: Scene) -> [Line] {
    let rows = scene.rows
    let shown = (top..<min(top + rowCount(in: scene), rows.count)).map { ($0, rows[$0]) }
    let ids = (shown.map(\.1) + [rows.users.last]).map { $0?.shownID.cellWidth ?? 0 }
    let idWidth = min(max(ids.max() ?? 0, 3), 8)
    let columns = columns.filter { $0.from <= scene.width }
    let room = scene.width - idWidth - 5 - 2 * columns.count
    let shares = columns.reduce(0) { $0 + $1.share }
    let text = { (id: String, cell: (UserField) -> String?) in
      columns.reduce(id.fitted(to: idWidth)) { text, column in
        let width = column.share == 0 ? 3 : room * column.share / shares
        return text + "  " + (cell(column.field) ?? "").sanitized.fitted(to: width)
      }
    }
    let unconfirmed = Set(scene.browser.users.pending.map(\.rowID))
    return [Line("  " + text("ID") { $0.rawValue.uppercased() }, .bold)]
      + shown.map { row, user in
        guard let user else { return Line() }
        let (isSelected, isSaving) = (row == rows.cursor, unconfirmed.contains(user.id))
        let marks = (isSelected ? "›" : " ") + (isSaving ? "*" : " ")
        let ink: Ink = isSelected ? .selected : isSaving ? .warning : .plain
        return Line(marks + text(user.shownID) { user[$0] }, ink, width: scene.width)
      }
  }
}

extension UserModel {
  var shownID: String { hasID ? id.sanitized : "" }
}
