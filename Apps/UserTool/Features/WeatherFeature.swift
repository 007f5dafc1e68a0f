import Core
import CoreKit
import Foundation
import LiveServices
import MW
import Services
import Store

extension Feature {
  static let weather: Feature = Feature { dependencies in
    let settings = dependencies.settings
    func server(_ variable: String, or standard: String) throws -> NetProvider {
      guard let url = URL(string: settings.environment[variable] ?? standard), url.isWeb else {
        throw ModelError(.invalidInput, "\(variable) must start with http:// or https://.")
      }
      return try dependencies.net(url)
    }
    let places = LocationNetProvider(
      netProvider: try server("USERTOOL_GEOCODING_URL", or: "https://geocoding-api.open-meteo.com"),
      permission: settings.locationPermission)
    let forecasts = WeatherNetProvider(
      netProvider: try server("USERTOOL_WEATHER_URL", or: "https://api.open-meteo.com"))
    let file = settings.ownFile("weather.json").name
    let saved = Persistence.weather(in: .file(URL(filePath: file)), named: file)
    return Parts(middlewares: [
      Scope.weather.lift(LocationMW(service: places, now: { .now })),
      Scope.weather.lift(WeatherMW(service: forecasts, now: { .now })),
      Scope.weather.lift(saved),
      KeyedScope.weatherScreen.lift(WeatherScreenMW(now: { .now })),
    ])
  }
}
