import Core
import CoreQuery
import Foundation

/// The latest request for weather, and what is left of earlier ones.
public struct WeatherState: StateValue, Codable {
  /// The place that was asked for.
  public internal(set) var query: PlaceQuery = PlaceQuery()
  /// The units that were asked for.
  public internal(set) var units: Units = .metric
  /// When it was asked for.
  public internal(set) var time: Date = Date(timeIntervalSince1970: 0)
  /// Where the places of this run are.
  public internal(set) var locations: QueryCache<PlaceQuery, Location> = QueryCache()
  /// What is kept from run to run.
  public internal(set) var saved: SavedWeather = SavedWeather()
  /// Why that could not be read or written.
  public internal(set) var storageError: ModelError?
  /// Whether the location service leaves it to the app to ask for permission.
  var needsPermission: Bool = false
  /// Why the request cannot go on.
  var failure: ModelError?

  /// The place to find, if that is permitted.
  package var wantedPlace: PlaceQuery? { failure == nil && query != PlaceQuery() ? query : nil }

  /// The forecast to fetch. There is none until the place has been found, which takes permission.
  package var wantedForecast: ForecastQuery? {
    let found = try? wantedPlace.flatMap(locations.outcome)?.get()
    return found.map { ForecastQuery(for: $0, in: units) }
  }

  /// How the request stands. It is loading while the place is being found, too.
  public var forecast: ModelWrapper<Forecast> {
    guard let wantedPlace else { return failure.map { .error($0) } ?? .initialize }
    if case .failure(let error) = locations.outcome(of: wantedPlace) { return .error(error) }
    return switch wantedForecast.flatMap(saved.forecasts.outcome) {
    case .success(let forecast): .result(forecast)
    case .failure(let error): .error(error)
    case nil: .loading
    }
  }

  /// Whether the request waits for ``WeatherAction/permissionAnswered(isAllowed:)``.
  public var isAsking: Bool { needsPermission && saved.isAllowed == nil && forecast == .loading }

  /// Why the request failed.
  public var error: ModelError? { forecast.error }

  /// Where the forecast that is shown is for or, with none, where the place was last found.
  public var location: Location? { forecast.model == nil ? standIn?.location ?? found : found }

  /// The forecast that arrived or, failing that, the last one saved for the place.
  public var shown: Forecast? { forecast.model ?? standIn.flatMap { saved.forecasts[$0].value } }

  private var found: Location? { error?.errorCode == .notFound ? nil : locations[query].value }

  /// The latest saved forecast for this query or this point, unless there is no such place.
  private var standIn: ForecastQuery? {
    guard error?.errorCode != .notFound else { return nil }
    let point = found?.place.coordinates
    return saved.forecasts.keys
      .filter { $0.location.query == query || $0.location.place.coordinates == point }
      .compactMap { key in saved.forecasts[key].value.map { (key: key, time: $0.time) } }
      .filter { $0.key.units == units }.max { $0.time < $1.time }?.key
  }

  /// The age in seconds of the forecast shown, if it is a saved one.
  public var staleAge: TimeInterval? {
    forecast.model == nil ? shown.map { max(time.timeIntervalSince($0.time), 0) } : nil
  }
}
