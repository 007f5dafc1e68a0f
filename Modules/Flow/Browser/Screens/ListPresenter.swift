import Core
import Store

extension Shortcut {
  static let search: Shortcut = Shortcut(
    keys: ["/"], hint: "search", help: "Search", reach: .list
  ) { _ in
    [.browser(.opened(.search))]
  }
}

/// Presents the list, and its search field.
final class ListPresenter: ScreenPresenter {
  /// The first row in view. It depends on the window, so it is no part of the app's state.
  private var top: Int = 0

  func page(in scene: Scene) -> Page {
    let (height, cursor) = (ListView.rowCount(in: scene), scene.rows.cursor)
    top = max(min(top, cursor, scene.rows.count - height), cursor - height + 1, 0)
    return ListView.page(top: top, in: scene)
  }

  func press(_ key: Key, in scene: Scene) -> Bool { scene.dispatch(actions(for: key, in: scene)) }

  private func actions(for key: Key, in scene: Scene) -> [MainAction]? {
    let (rows, search) = (scene.rows, scene.browser.search)
    let isTyping = scene.browser.route == .search
    if isTyping, let edited = search.pressing(key) { return [.browser(.searchEdited(edited))] }
    if let row = key.moving(rows.cursor, among: rows.count, page: ListView.rowCount(in: scene)) {
      return row == rows.cursor ? [] : rows.select(row)
    }
    switch key {
    case .enter where isTyping:
      return [.browser(.closed)]
    case .escape where isTyping || !search.text.isEmpty:
      return rows.select(rows.cursor) + [.browser(.searchEdited(TextInput()))]
        + (isTyping ? [.browser(.closed)] : [])
    case .escape where scene.browser.marks != nil:
      return [.browser(.marksCleared)]
    default:
      return nil
    }
  }
}
