import Core
import CoreQuery
import Foundation
import Store

extension SavedWeather {
  /// A step for each change of the file's shape, oldest first.
  package static let migrations: [Migration] = [
    Migration { (old: SavedWeatherVersion0) in old.migrated }
  ]
}

/// A list of forecasts, oldest first, each with its location.
struct SavedWeatherVersion0: Decodable {
  struct Entry: Decodable {
    let location: Location
    let units: Units
    let time: Date
    let current: Reading
    let daily: [Reading]
    let hourly: [Reading]

    var query: ForecastQuery { ForecastQuery(for: location, in: units) }

    var forecast: Forecast {
      var forecast = Forecast(units: units, time: time)
      (forecast.current, forecast.daily, forecast.hourly) = (current, daily, hourly)
      return forecast
    }
  }

  let forecasts: [Entry]
  let isAllowed: Bool?

  var migrated: SavedWeather {
    var saved = SavedWeather()
    saved.isAllowed = isAllowed
    for entry in forecasts { saved.forecasts.set(entry.forecast, for: entry.query) }
    return saved
  }
}
