import Core
import Store

extension Shortcut {
  static let columns: Shortcut = Shortcut(
    keys: ["c"], hint: "columns", help: "Choose columns, and sort", reach: .list,
    presenter: {
      $0.scope(\.browser).scope(ifPresent: \.columns, id: $1.id).map(ColumnsPresenter.init)
    },
    actions: { _ in [.browser(.opened(.columns(row: 0)))] })
}

/// Presents the choice of the list's columns and order.
struct ColumnsPresenter: ScreenPresenter {
  let viewStore: ViewStore<ColumnsAction>

  /// The row under the cursor.
  private var row: Int { viewStore.state }

  func page(in scene: Scene) -> Page {
    let (shown, order) = (ListColumns(in: scene).names, scene.browser.layout?.order)
    let chosen = scene.browser.layout?.columns ?? shown
    let lines = names(in: scene).enumerated().map { position, name in
      let mark =
        order?.name != name ? "" : order?.isDescending == true ? "  ↓ sorted" : "  ↑ sorted"
      let text =
        "\(position == row ? "›" : " ") [\(chosen.contains(name) ? "x" : " ")] \(name)\(mark)"
      return Line(text, position == row ? .selected : .plain, width: scene.width)
    }
    return Page(
      title: "Columns", body: Array(lines.dropFirst(max(row + 1 - scene.height, 0))),
      hints: [("space", "show or hide"), ("s", "sort"), ("0", "reset"), ("esc", "back")])
  }

  func press(_ key: Key, in scene: Scene) -> Bool {
    let names = names(in: scene)
    if let row = key.moving(row, among: names.count, page: scene.height) {
      viewStore.dispatch(.moved(row: row))
      return true
    }
    let name = names[min(row, names.count - 1)]
    var layout = scene.browser.layout ?? ListLayout()
    switch key {
    case " ":
      let chosen = layout.columns ?? ListColumns(in: scene).names
      let columns = chosen.contains(name) ? chosen.filter { $0 != name } : chosen + [name]
      layout.columns = columns.isEmpty ? chosen : columns
    case "s" where layout.order?.name != name: layout.order = SortKey(name)
    case "s":
      layout.order = layout.order?.isDescending == true ? nil : SortKey(name, isDescending: true)
    case "0": layout = ListLayout()
    case "c", .enter: return scene.dispatch([.browser(.closed)])
    default: return false
    }
    return scene.dispatch([.browser(.layoutChosen(layout))])
  }

  /// The fields of the first users and of the selected one, and any that were chosen before.
  private func names(in scene: Scene) -> [String] {
    let users =
      Array(scene.rows.users.prefix(1000)) + [scene.rows[scene.rows.cursor]].compactMap(\.self)
    let names = UserModel.familiarNames + users.ownFieldNames
    return names + (scene.browser.layout?.columns ?? []).filter { !names.contains($0) }
  }
}
