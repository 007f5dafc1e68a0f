/// The part of the weather's state that is kept from run to run.
public struct SavedWeather: Equatable, Codable, Sendable {
  private static let limit: Int = 20

  /// The last forecast for each of the latest places, oldest first.
  public private(set) var forecasts: [Forecast] = []
  /// Whether locations may be sent out; nil until the question has been answered.
  public internal(set) var isAllowed: Bool?

  mutating func remember(_ new: Forecast) {
    forecasts.removeAll { $0.location.query == new.location.query && $0.units == new.units }
    forecasts = (forecasts + [new]).suffix(Self.limit)
  }

  /// Puts what an earlier run saved behind what has happened in this one.
  mutating func merge(earlier: SavedWeather) {
    let latest = forecasts
    forecasts = earlier.forecasts
    for forecast in latest { remember(forecast) }
    isAllowed = isAllowed ?? earlier.isAllowed
  }
}
