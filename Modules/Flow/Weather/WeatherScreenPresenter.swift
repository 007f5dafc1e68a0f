import Core
import Foundation
import Store

extension Shortcut {
  package static let weather: Shortcut = Shortcut(
    keys: ["w"], hint: "weather", help: "Show the user's weather", reach: .user,
    presenter: { $0.scope(ifPresent: \.forecasts, id: $1.id).map(WeatherScreenPresenter.init) },
    actions: { $0.user.map { [.browser(.opened(.forecast(WeatherScreen(user: $0))))] } ?? [] })
}

/// Presents one user's weather.
struct WeatherScreenPresenter: ScreenPresenter {
  private static let controls: [(action: WeatherScreenAction, key: Key, hint: String)] = [
    (.allow, "y", "allow"), (.deny, "n", "refuse"), (.nextTab, .tab, "view"),
    (.previousDay, .left, "earlier"), (.nextDay, .right, "later"),
    (.reload, "r", "reload"), (.locate, "l", "locate"), (.switchUnits, "u", "units"),
  ]

  let viewStore: ViewStore<WeatherScreenAction>

  func page(in scene: Scene) -> Page {
    let state = viewStore.state
    // The first line is the title. In a low window the last, the credit, takes the status line.
    let lines = WeatherScreenView.lines(state, width: scene.width - 1, height: scene.height + 2)
    let body = lines.dropFirst().map { Line(" " + $0) }
    return Page(
      title: lines.first?.trimmingCharacters(in: .whitespaces) ?? "",
      body: Array(body.prefix(scene.height)), status: body.dropFirst(scene.height).first,
      hints: Self.controls.filter { state.allows($0.action) }.map { ($0.key.name, $0.hint) }
        + [("esc", "back")])
  }

  func press(_ key: Key, in scene: Scene) -> Bool {
    guard let action = Self.controls.first(where: { $0.key == key })?.action else { return false }
    if viewStore.state.allows(action) { viewStore.dispatch(action) }
    return true
  }
}
