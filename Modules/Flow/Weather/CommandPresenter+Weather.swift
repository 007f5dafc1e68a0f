import Core
import Store

extension CommandPresenter {
  /// `pointPrefix` stands before the point of each other match, so that it can be typed.
  package func showWeather(_ request: WeatherAction, showsHours: Bool, pointPrefix: String)
    async throws
  {
    // This also waits for the saved forecasts to be read, and for the new one to be written.
    let weather = await settle(.weather(request), saying: "Loading").weather
    console.warn(weather.storageError?.message)
    guard let location = weather.location, let forecast = weather.shown else {
      guard let error = weather.error else { throw CancellationError() }
      if error.errorCode == .notFound { throw error }
      throw ModelError(
        nil, "No forecast arrived, and none in \(weather.units) units is saved. \(error)")
    }
    console.warn(weather.error?.message)
    let report = WeatherReport(
      location: location, forecast: forecast, staleAge: weather.staleAge, pointPrefix: pointPrefix)
    console.show(report.lines(style: console.style, showsHours: showsHours))
  }
}
