import Services

/// Fetches forecasts from an Open-Meteo server.
public struct WeatherNetProvider: WeatherService {
  private let netProvider: any NetService

  /// Creates a provider.
  public init(netProvider: any NetService) { self.netProvider = netProvider }

  public func forecast(latitude: Double, longitude: Double, isImperial: Bool) async throws
    -> RawJSON
  {
    let moment =
      "weather_code,temperature_2m,apparent_temperature,relative_humidity_2m,wind_speed_10m"
    return try await netProvider.askOpenMeteo(
      "v1/forecast",
      [
        "latitude": "\(latitude)",
        "longitude": "\(longitude)",
        "timezone": "auto",
        "forecast_days": "5",
        "forecast_hours": "24",
        "temperature_unit": isImperial ? "fahrenheit" : "celsius",
        "wind_speed_unit": isImperial ? "mph" : "kmh",
        "current": moment,
        "hourly": "\(moment),precipitation_probability",
        "daily": "weather_code,temperature_2m_min,temperature_2m_max,precipitation_probability_max",
      ])
  }
}
