import Core
import Store

extension Shortcut {
  static let help: Shortcut = Shortcut(
    keys: ["?"], hint: "keys", help: "Show these keys", reach: .anywhere,
    presenter: { $1.screen == .help ? HelpPresenter() : nil },
    actions: { _ in [.browser(.opened(.help))] })
}

/// Presents the keys.
struct HelpPresenter: ScreenPresenter {
  private func keys(in scene: Scene) -> Page.Hints {
    [
      ("↑ ↓ k j", "Move or scroll"), ("pgup pgdn", "Move by a page"),
      ("home end g G", "Go to the first or last"), ("esc", "Go back; clear a search or the marks"),
    ] + scene.shortcuts.map { ($0.keys[0].name, $0.help) } + [
      ("t", "Travel through history"), ("ctrl-z", "Suspend"),
      ("ctrl-c", "Quit now"),
    ]
  }

  func page(in scene: Scene) -> Page {
    Page(
      title: "Keys",
      body: keys(in: scene).map { Line("  " + $0.key, .accent, width: 16) + Line($0.meaning) },
      hints: [("↑↓", "scroll"), ("esc", "back")])
  }

  func press(_ key: Key, in scene: Scene) -> Bool {
    key == "?" && scene.dispatch([.browser(.closed)])
  }
}
