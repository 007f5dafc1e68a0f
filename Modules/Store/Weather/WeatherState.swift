import Core
import Foundation

/// The latest request for weather, and what is left of earlier ones.
public struct WeatherState: StateValue, Codable {
  /// The place that was asked for.
  public internal(set) var query: PlaceQuery = PlaceQuery()
  /// The units that were asked for.
  public internal(set) var units: Units = .metric
  /// When it was asked for.
  public internal(set) var time: Date = Date(timeIntervalSince1970: 0)
  /// Where the place is, once it has been found.
  public internal(set) var location: Location?
  /// How the request stands. It is loading while the place is being found, too.
  public internal(set) var forecast: ModelWrapper<Forecast> = .initialize
  /// What is kept from run to run.
  public internal(set) var saved: SavedWeather = SavedWeather()
  /// Why that could not be read or written.
  public internal(set) var storageError: ModelError?
  /// Whether the location service leaves it to the app to ask for permission.
  package internal(set) var needsPermission: Bool = false

  /// Whether the request waits for ``WeatherAction/permissionAnswered(isAllowed:)``.
  public var isAsking: Bool { needsPermission && saved.isAllowed == nil && forecast == .loading }

  /// Why the request failed.
  public var error: ModelError? { forecast.error }

  /// The forecast that arrived or, failing that, the last one saved for the place.
  public var shown: Forecast? {
    guard error?.errorCode != .notFound else { return nil }
    return forecast.model
      ?? saved.forecasts.last {
        let isSamePoint = $0.location.place.coordinates == location?.place.coordinates
        return $0.units == units && (isSamePoint || $0.location.query == query)
      }
  }

  /// The age in seconds of the forecast shown, if it is a saved one.
  public var staleAge: TimeInterval? {
    forecast.model == nil ? shown.map { max(time.timeIntervalSince($0.time), 0) } : nil
  }
}
