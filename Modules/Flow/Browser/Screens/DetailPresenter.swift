import Core
import Store

extension Shortcut {
  static let detail: Shortcut = Shortcut(
    keys: [.enter, .right], hint: "open", help: "Open the user", reach: .row,
    presenter: { $1.screen == .detail ? DetailPresenter() : nil },
    actions: { $0.user == nil ? [] : [.browser(.opened(.detail))] })
}

/// Presents the selected user.
struct DetailPresenter: ScreenPresenter {
  func page(in scene: Scene) -> Page {
    guard let user = scene.user else {
      let text = scene.directory.listing == .loading ? "Loading…" : "This user is not in the list."
      return Page(
        title: "User", body: [Line(), Line(" " + text, .faint)], hints: [("esc", "back")])
    }
    let names = UserModel.familiarNames + [user].ownFieldNames
    let width = scene.labelWidth(for: names)
    let body = names.flatMap { name in
      let value = user.text(of: name)
      return Line.wrapping(value.isEmpty ? "–" : value, width: scene.width - width - 1).enumerated()
        .map { Line($0 == 0 ? "  " + name : "", .faint, width: width - 1) + Line(" ") + $1 }
    }
    return Page(title: user.label, body: body, hints: Shortcut.hints(in: scene) + [("esc", "back")])
  }

  func press(_ key: Key, in scene: Scene) -> Bool { false }
}
