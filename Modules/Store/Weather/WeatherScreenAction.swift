import Core

/// What can happen on the weather screen.
package enum WeatherScreenAction: Action, Equatable, Codable {
  case nextTab, previousDay, nextDay
  case reload, locate, switchUnits
  case allow, deny
  /// Tells the parent what to ask of the weather.
  case asked(WeatherAction)

  package func reduce(_ screen: inout WithShared<WeatherScreen, WeatherState>) {
    guard screen.allows(self) else { return }
    switch self {
    case .nextTab: screen.tab = [.now: .days, .days: .hours][screen.tab] ?? .now
    case .previousDay: screen.chosenDay = screen.day - 1
    case .nextDay: screen.chosenDay = screen.day + 1
    default: break
    }
  }
}

extension EnumCase<BrowserRoute, WeatherScreen> {
  static let forecast: EnumCase = EnumCase(BrowserRoute.forecast) {
    if case .forecast(let screen) = $0 { screen } else { nil }
  }
}

extension KeyedScope<MainAction, WeatherScreenAction, ScreenID> {
  /// The weather screen's place in the app.
  package static let weatherScreen: KeyedScope = KeyedScope(
    stack: \.browser.screens, screen: .forecast, sharing: \.weather,
    embed: { id, action in
      switch action {
      case .asked(let request): .weather(request)
      default: .screen(ScreenAction(id, .weather(action)))
      }
    },
    extract: { if case (let id, .weather(let step))? = $0.onScreen { (id, step) } else { nil } })
}
