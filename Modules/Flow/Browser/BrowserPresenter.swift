import Core
import Foundation
import Store

/// The whole browser, with no terminal: keys go in, and lines come out.
@MainActor
package final class BrowserPresenter {
  /// The window, in cells.
  package var size: (columns: Int, rows: Int) = (80, 24)
  /// The state that it draws. Draw again when that changes, and after each key.
  package let app: ViewStore<MainAction>

  private let frame: Frame
  private let history: () -> Timeline<MainAction>
  private let now: () -> Date
  private let program: Program
  private let list: ListPresenter = ListPresenter()
  /// How far the body of each screen is scrolled.
  private var scroll: [ScreenID?: Int] = [:]
  /// The past that is shown in place of the present.
  private var past: Timeline<MainAction>?
  private var isAbandoned: Bool = false

  package init(
    store: Store<MainAction>, program: Program, source: String, usesColor: Bool,
    history: @escaping () -> Timeline<MainAction>, now: @escaping @Sendable () -> Date
  ) {
    (app, self.program, self.history, self.now) = (ViewStore(store), program, history, now)
    frame = Frame(source: source, usesColor: usesColor)
  }

  /// The writes that the source has not answered, such as `delete user 3`.
  package var unconfirmed: [String] { app.state.unconfirmedWrites }

  package var hasEnded: Bool { isAbandoned || app.state.browser.isQuitting && unconfirmed.isEmpty }

  /// The window's lines.
  package var lines: [String] {
    let panel = past.map { HistoryView.lines($0, width: size.columns, rows: size.rows) } ?? []
    let scene = scene(of: past?.state ?? app.state, below: panel.count)
    var page = presenter(in: scene).page(in: scene)
    page.body.removeFirst(top(of: page, in: scene))
    if let alert = scene.alert { page = alert.covering(page, in: scene) }
    if past != nil { page.hints = HistoryView.hints }
    return frame.lines(page, panel: panel, in: scene).suffix(size.rows)
  }

  package func press(_ key: Key) {
    if let timeline = past { return past = timeline.pressing(key) }
    let scene = scene(of: app.state)
    let actions =
      scene.alert?.press(key)
      ?? presenter(in: scene).press(key, in: scene) ?? pressShared(key, in: scene)
    for action in actions { app.dispatch(action) }
  }

  private func presenter(in scene: Scene) -> any ScreenPresenter {
    if let reason = scene.browser.signInReason { return SignInPresenter(reason: reason) }
    return scene.browser.route.flatMap { route in
      Shortcut.all.lazy.compactMap { $0.presenter(route) }.first
    } ?? list
  }

  private func pressShared(_ key: Key, in scene: Scene) -> [MainAction] {
    if key == "q", scene.browser.isQuitting { isAbandoned = true }
    if let shortcut = Shortcut.offered(in: scene).first(where: { $0.keys.contains(key) }) {
      // Until it is moved, the list's cursor is on a row and not yet on a user.
      let selects = scene.browser.route == nil && [.row, .user].contains(shortcut.reach)
      return (selects ? scene.rows.select(scene.rows.cursor) : []) + shortcut.actions(scene)
    }
    switch key {
    case .escape where scene.browser.route != nil, .left where scene.browser.route != nil:
      return [.browser(.closed)]
    case "t": past = history().pressing(.end)
    default:
      let page = presenter(in: scene).page(in: scene)
      let stops = page.body.count - scene.height + 1
      if let top = key.moving(top(of: page, in: scene), among: stops, page: scene.height) {
        scroll = [scene.browser.screens.last?.id: top]
      }
    }
    return []
  }

  private func top(of page: Page, in scene: Scene) -> Int {
    min(scroll[scene.browser.screens.last?.id] ?? 0, max(page.body.count - scene.height, 0))
  }

  private func scene(of state: MainState, below panel: Int = 0) -> Scene {
    Scene(
      state: state, rows: UserRows(state.directory.shownUsers, in: state.browser), now: now(),
      program: program,
      width: size.columns, height: max(size.rows - Frame.height - panel, 1))
  }
}
