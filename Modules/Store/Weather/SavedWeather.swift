import CoreQuery

/// The part of the weather's state that is kept from run to run.
public struct SavedWeather: Equatable, Codable, Sendable {
  /// The last forecast for each of the latest places.
  public package(set) var forecasts: QueryCache<ForecastQuery, Forecast> = QueryCache()
  /// Whether locations may be sent out; nil until the question has been answered.
  public package(set) var isAllowed: Bool?

  package init() {}
}
