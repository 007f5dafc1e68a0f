import Core
import Store

/// The view of the weather screen.
package enum WeatherScreenView {
  package typealias State = WithShared<WeatherScreen, WeatherState>

  /// At most `height` lines of exactly `width` cells. All the data fits in 40 by 9.
  package static func lines(_ screen: State, width: Int, height: Int) -> [String] {
    let message = message(for: screen.weather).sanitized.wrapped(to: width)
    var lines = [screen.user.name, ""] + message
    if let forecast = screen.forecast, let location = screen.weather?.location {
      let tabs = WeatherScreen.Tab.allCases.map {
        $0 == screen.tab ? "[\($0.rawValue)]" : " \($0.rawValue) "
      }
      let page = page(screen, forecast, width: width)
      // In a small window the message keeps its first line, and the data never lacks its credit.
      let above =
        ["\(screen.user.name): \(location.place.name)", tabs.joined(separator: " ")]
        + (message.isEmpty ? [""] : message).prefix(max(height - page.count - 3, 1))
      lines = (above + page).prefix(max(height - 1, 0)) + [WeatherText.credit]
      let link = WeatherText.licence
      lines.append(link.count <= width ? link : String(link.trimmingPrefix("https://")))
    }
    return lines.prefix(max(height, 0)).map { $0.sanitized.fitted(to: width) }
  }

  /// The question, or else how the request stands.
  private static func message(for weather: WeatherState?) -> String {
    guard let weather else { return "" }
    guard !weather.isAsking else {
      return "Send users' locations to Open-Meteo to get their weather? You are asked once."
    }
    return [
      weather.staleAge.map(WeatherText.stale), weather.forecast == .loading ? "Loading…" : nil,
      weather.error?.message, weather.storageError?.message,
    ].compactMap(\.self).joined(separator: " ")
  }

  private static func page(_ screen: State, _ forecast: Forecast, width: Int)
    -> [String]
  {
    switch screen.tab {
    case .now: return forecast.currentLines
    case .hours: return HourChart(forecast, width: width).lines
    case .days where forecast.daily.isEmpty: return forecast.dailyLines
    case .days:
      let day = forecast.daily[screen.day]
      let left = screen.allows(.previousDay) ? "<" : " "
      let right = screen.allows(.nextDay) ? ">" : " "
      let position = "\(screen.day + 1) of \(forecast.daily.count)"
      return forecast.dayLines(
        day, title: "\(left) \(WeatherText.time(day.time)) \(right)  \(position)")
    }
  }
}
