import Core
import Foundation
import Store

/// Puts the weather screen in the browser: keys become intents, and the view's lines a page.
final class WeatherBrowserScreen: ScreenPresenter {
  private static let controls: [(intent: WeatherIntent, key: Key, name: String, meaning: String)] =
    [
      (.allow, "y", "y", "allow"), (.deny, "n", "n", "refuse"), (.nextTab, .tab, "tab", "view"),
      (.previousDay, .left, "←", "earlier"), (.nextDay, .right, "→", "later"),
      (.reload, "r", "r", "reload"), (.locate, "l", "l", "locate"),
      (.switchUnits, "u", "u", "units"),
    ]

  private let store: Store<MainAction>
  private let now: @Sendable () -> Date
  private var presenter: WeatherScreenPresenter?

  init(store: Store<MainAction>, now: @escaping @Sendable () -> Date) {
    (self.store, self.now) = (store, now)
  }

  /// Asks for the selected user's weather. Only a key does so, and never a redraw or a restore.
  func open(in scene: Scene) -> [MainAction] {
    guard let user = scene.user else { return [] }
    presenter = WeatherScreenPresenter(user: user, store: store, now: now)
    presenter?.open()
    return [.browser(.opened(.weather(user)))]
  }

  func page(in scene: Scene) -> Page {
    guard case .weather(let user) = scene.browser.route, let screen = presenter?.screen.state
    else { return Page(title: "Weather", body: [], hints: [("esc", "back")]) }
    // The scene may be in the past, where the presenter's own model cannot follow.
    let model = WeatherScreenModel(user: user, weather: scene.state.weather, screen: screen)
    // The first line is the title. In a low window the last, the credit, takes the status line.
    let lines = WeatherScreenView.lines(model, width: scene.width - 1, height: scene.height + 2)
    let body = lines.dropFirst().map { Line(" " + $0) }
    return Page(
      title: lines.first?.trimmingCharacters(in: .whitespaces) ?? "",
      body: Array(body.prefix(scene.height)), status: body.dropFirst(scene.height).first,
      hints: Self.controls.filter { model.enabled.contains($0.intent) }
        .map { ($0.name, $0.meaning) } + [("esc", "back")])
  }

  func press(_ key: Key, in scene: Scene) -> [MainAction]? {
    guard let control = Self.controls.first(where: { $0.key == key }) else { return nil }
    presenter?.handle(control.intent)
    return []
  }
}
