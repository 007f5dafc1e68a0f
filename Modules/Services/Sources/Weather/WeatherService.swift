/// Forecasts the weather at a point.
public protocol WeatherService: Sendable {
  /// Returns now, five days and 24 hours in the point's own time, in Open-Meteo's format.
  func forecast(latitude: Double, longitude: Double, isImperial: Bool) async throws -> RawJSON
}
