import Core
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

  /// The place was found.
  case located(Location)
  /// Its forecast arrived.
  case forecastLoaded(Forecast)
  /// The place was not found, or its forecast did not arrive.
  case failed(ModelError)

  /// What an earlier run saved has been read; nil if there was nothing.
  case restored(SavedWeather?)
  /// It could not be read or written.
  case storageFailed(ModelError)

  public func reduce(_ state: inout WeatherState) {
    switch self {
    case .requested(let query, let units, let time):
      if query != state.query { state.location = nil }
      // A location expires after five minutes.
      if let found = state.location?.time, time >= found + 5 * 60 { state.location = nil }
      (state.query, state.units, state.time, state.forecast) = (query, units, time, .loading)
    case .locateRequested(let time):
      if state.saved.isAllowed == false { state.saved.isAllowed = nil }
      (state.location, state.time, state.forecast) = (nil, time, .loading)

    case .permissionNeeded:
      state.needsPermission = true
    case .permissionAnswered(let isAllowed):
      state.saved.isAllowed = isAllowed

    case .located(let location):
      state.location = location
    case .forecastLoaded(let forecast):
      state.forecast = .result(forecast)
      state.saved.remember(forecast)
    case .failed(let error):
      state.forecast = .error(error)

    case .restored(let saved):
      if let saved { state.saved.merge(earlier: saved) }
    case .storageFailed(let error):
      state.storageError = error
    }
  }
}
