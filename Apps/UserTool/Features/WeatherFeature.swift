import Core
import CoreKit
import Flow
import Foundation
import LiveServices
import MW
import Services
import Store

extension Feature {
  static let weather: Feature = Feature(commands: [.weather], shortcuts: [.weather]) {
    dependencies in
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
    let saved = Persistence.weather(in: .file(URL(filePath: file), lastSaveWins: true), named: file)
    return Parts(middlewares: [
      LocationMW(service: places, now: { .now }),
      WeatherMW(service: forecasts, now: { .now }),
      saved,
      WeatherScreenMW(now: { .now }),
      WeatherScreenMW.relay,
    ])
  }
}
