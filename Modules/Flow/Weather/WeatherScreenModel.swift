import Core
import Foundation
import Store

/// What someone can ask of the weather screen. Whoever shows it maps keys to these.
package enum WeatherIntent: CaseIterable, Sendable {
  case nextTab, previousDay, nextDay, reload, locate, switchUnits, allow, deny
}

/// All that the weather screen shows: a pure function of the app's state and the screen's own.
package struct WeatherScreenModel: Equatable, Sendable {
  let title: String
  let tab: WeatherScreenState.Tab
  private(set) var forecast: Forecast?
  private(set) var day: Int = 0
  /// The question, or else how the request stands.
  private(set) var message: String = ""
  /// The controls that do something now.
  package private(set) var enabled: Set<WeatherIntent> = []

  init(user: UserModel, weather: WeatherState, screen: WeatherScreenState) {
    (title, tab) = (user.name, screen.tab)
    // The app's state holds one request, and that may be for another user by now.
    guard weather.query == PlaceQuery(user: user) else { return }
    guard !weather.isAsking else {
      message = "Send users' locations to Open-Meteo to get their weather? You are asked once."
      enabled = [.allow, .deny]
      return
    }
    let isLoading = weather.forecast == .loading
    let lastDay = max((weather.shown?.daily.count ?? 0) - 1, 0)
    forecast = weather.shown
    day = min(screen.day, lastDay)
    message = [
      weather.staleAge.map(WeatherText.stale), isLoading ? "Loading…" : nil,
      weather.error?.message, weather.storageError?.message,
    ].compactMap(\.self).joined(separator: " ")
    enabled = Set(WeatherIntent.allCases).filter { intent in
      switch intent {
      case .nextTab: forecast != nil
      case .previousDay: tab == .days && day > 0
      case .nextDay: tab == .days && day < lastDay
      case .reload, .locate, .switchUnits: !isLoading
      case .allow, .deny: false
      }
    }
  }
}
