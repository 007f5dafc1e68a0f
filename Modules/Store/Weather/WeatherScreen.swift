import Core

/// The browser's screen of one user's weather. The forecast itself is the app's.
public struct WeatherScreen: StateValue, Codable {
  package enum Tab: String, CaseIterable, Codable, Sendable {
    case now = "Now"
    case days = "Days"
    case hours = "Hours"
  }

  package let user: UserModel
  package internal(set) var tab: Tab = .now
  var chosenDay: Int = 0

  package init(user: UserModel) { self.user = user }
}

extension WithShared<WeatherScreen, WeatherState> {
  /// The app holds one request, and by now that may be for another user.
  package var weather: WeatherState? { shared.query == PlaceQuery(user: own.user) ? shared : nil }

  package var forecast: Forecast? { weather?.isAsking == false ? weather?.shown : nil }

  package var day: Int { Swift.min(own.chosenDay, lastDay) }

  private var lastDay: Int { Swift.max((forecast?.daily.count ?? 0) - 1, 0) }

  /// Whether a control does something now.
  package func allows(_ action: WeatherScreenAction) -> Bool {
    switch action {
    case .nextTab: forecast != nil
    case .previousDay: own.tab == .days && day > 0
    case .nextDay: own.tab == .days && day < lastDay
    case .reload, .locate, .switchUnits: weather.map { $0.forecast != .loading } ?? false
    case .allow, .deny: weather?.isAsking == true
    case .asked: true
    }
  }
}
