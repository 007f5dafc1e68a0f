import Core
import CoreQuery
import Foundation

/// What can happen to the weather.
@nonexhaustive
public enum WeatherAction: Action, Equatable, Codable {
  /// Asks for a place's forecast. It takes the place of any earlier request.
  case requested(PlaceQuery, Units, at: Date)
  /// Asks for the same place to be found anew. A permission that was refused is asked for again.
  case locateRequested(at: Date)

  /// The location may not be sent out until someone has been asked.
  case permissionNeeded
  /// They answered.
  case permissionAnswered(isAllowed: Bool)
  /// The request cannot go on, as when it is not permitted.
  case failed(ModelError)

  /// Something happened to the cache of locations.
  case locations(QueryAction<PlaceQuery, Location>)
  /// Something happened to the cache of forecasts.
  case forecasts(QueryAction<ForecastQuery, Forecast>)

  /// What an earlier run saved has been read.
  case restored(Restored<SavedWeather>)
  /// It could not be read or written.
  case storageFailed(ModelError)

  public func reduce(_ state: inout WeatherState) {
    switch self {
    case .requested(let query, let units, let time):
      (state.query, state.units) = (query, units)
      state.locations.refetchStale()
      state.beginRequest(at: time)
    case .locateRequested(let time):
      if state.saved.isAllowed == false { state.saved.isAllowed = nil }
      state.locations.invalidate(state.query)
      state.beginRequest(at: time)

    case .permissionNeeded: state.needsPermission = true
    case .permissionAnswered(let isAllowed): state.saved.isAllowed = isAllowed
    case .failed(let error): state.failure = error

    case .locations(let action): action.reduce(&state.locations)
    case .forecasts(let action): action.reduce(&state.saved.forecasts)

    case .restored(let restored): restored.merge(into: &state.saved)
    case .storageFailed(let error): state.storageError = error
    }
  }
}

extension WeatherState {
  /// Each request gets a new forecast.
  fileprivate mutating func beginRequest(at time: Date) {
    let nowhere = ModelError(.notFound, "This user has no location. Give them a city.")
    (self.time, failure) = (time, query == PlaceQuery() ? nowhere : nil)
    saved.forecasts.invalidateAll()
  }
}
