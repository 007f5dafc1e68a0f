import Core
import Foundation
import LiveServices
import MW
import Services
import Store

/// How the weather joins the app.
extension Invocation {
  /// The feature's middlewares. With `.notAsked`, no location goes out before someone agrees.
  func makeWeatherMiddlewares(permission: LocationPermission) throws -> [AnyMiddleware<MainAction>]
  {
    let places = try server("USERTOOL_GEOCODING_URL", or: "https://geocoding-api.open-meteo.com")
    let forecasts = try server("USERTOOL_WEATHER_URL", or: "https://api.open-meteo.com")
    let location = LocationMW(
      service: LocationNetProvider(netProvider: places, permission: permission), now: { .now })
    let weather = WeatherMW(service: WeatherNetProvider(netProvider: forecasts), now: { .now })
    let file = ownFile("weather.json")
    // Forecasts are rare enough to save at once, which leaves nothing to flush at the exit.
    // It is not lifted, so it loads at the app's first action, before the question could be asked.
    let persistence = Persistence<MainAction, SavedWeather>(
      slice: \.weather.saved,
      storage: Storage(file: file, damaged: ownFile("weather.damaged.json")),
      delay: .zero, restored: { .weather(.restored($0)) },
      failed: { .weather(.storageFailed(ModelError(nil, "\(file.name): \($0)"))) })
    let scope = Scope.weather
    return [scope.lift(location), scope.lift(weather), persistence.asAnyMiddleware]
  }

  private func server(_ variable: String, or standard: String) throws -> NetProvider {
    guard let url = URL(string: environment[variable] ?? standard), url.isWeb else {
      throw ModelError(.invalidInput, "\(variable) must start with http:// or https://.")
    }
    return NetProvider(baseURL: url, timeout: try timeout)
  }
}
