import Core
import Foundation
import Store

/// The whole browser, with no terminal: keys go in, and lines come out.
///
/// Reading ``lines`` observes what they are drawn from. Draw again when that changes, and after each key.
@MainActor
package final class BrowserPresenter {
  /// The window, in cells.
  package var size: (columns: Int, rows: Int) = (80, 24)
  package let app: ViewStore<MainAction>

  private let frame: Frame
  private let history: () -> Timeline<MainAction>
  private let now: () -> Date
  private let program: Program
  private let shortcuts: [Shortcut]
  private let list: ListPresenter = ListPresenter()
  /// The screen that was drawn last. Its view store is observed for as long as it is held.
  private var shown: (any ScreenPresenter)?
  /// How far the body of each screen is scrolled.
  private var scroll: [ScreenID?: Int] = [:]
  /// The past that is shown in place of the present.
  private var past: Timeline<MainAction>?
  private var isAbandoned: Bool = false

  /// `features` are the keys of the features that have a screen.
  package init(
    store: Store<MainAction>, program: Program, source: String, usesColor: Bool,
    features: [Shortcut],
    history: @escaping () -> Timeline<MainAction>, now: @escaping @Sendable () -> Date
  ) {
    (app, self.program, self.history, self.now) = (ViewStore(store), program, history, now)
    shortcuts = Shortcut.all(with: features)
    frame = Frame(source: source, usesColor: usesColor)
  }

  /// The writes that the source has not answered, such as `delete user 3`.
  package var unconfirmed: [String] { app.unconfirmedWrites }

  package var hasEnded: Bool { isAbandoned || app.browser.isQuitting && unconfirmed.isEmpty }

  /// The window's lines.
  package var lines: [String] {
    let panel = past.map { HistoryView.lines($0, width: size.columns, rows: size.rows) } ?? []
    // The past is drawn from a store with no middlewares, so it runs no effects.
    let moment = past.map { ViewStore(Store<MainAction>(initState: $0.state, middlewares: [])) }
    let scene = scene(of: moment ?? app, below: panel.count)
    let screen = presenter(in: scene)
    shown = screen
    var page = screen.page(in: scene)
    page.body.removeFirst(top(of: page, in: scene))
    if let alert = scene.alert { page = alert.covering(page, in: scene) }
    if past != nil { page.hints = HistoryView.hints }
    return frame.lines(page, panel: panel, in: scene).suffix(size.rows)
  }

  package func press(_ key: Key) {
    if let timeline = past { return past = timeline.pressing(key) }
    let scene = scene(of: app)
    if scene.dispatch(scene.alert?.press(key)) || presenter(in: scene).press(key, in: scene) {
      return
    }
    scene.dispatch(pressShared(key, in: scene))
  }

  private func presenter(in scene: Scene) -> any ScreenPresenter {
    if let reason = scene.browser.signInReason {
      return SignInPresenter(viewStore: scene.app.scope(\.session), reason: reason)
    }
    guard let top = scene.browser.screens.last else { return list }
    for shortcut in shortcuts {
      if let presenter = shortcut.presenter(scene.app, top) { return presenter }
    }
    return list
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

  private func scene(of app: ViewStore<MainAction>, below panel: Int = 0) -> Scene {
    let (browser, directory) = (app.browser, app.directory)
    return Scene(
      app: app, browser: browser, directory: directory,
      rows: UserRows(directory.shownUsers, in: browser), writes: app.unconfirmedWrites,
      isUndoing: app.undo.result == .loading, shortcuts: shortcuts, now: now(), program: program,
      width: size.columns, height: max(size.rows - Frame.height - panel, 1))
  }
}

extension ViewStore<MainAction> {
  fileprivate var unconfirmedWrites: [String] {
    let isUndoing = self.undo.result == .loading || self.undo.history == .loading
    return self.directory.pendingWrites.map(\.summary)
      + (self.batch.isUnderWay ? ["change the marked users"] : [])
      + (isUndoing ? ["undo the last write"] : [])
  }
}
