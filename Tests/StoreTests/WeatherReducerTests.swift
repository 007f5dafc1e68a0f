import Core
import CoreQuery
import Foundation
import Testing

@testable import Store

struct WeatherReducerTests {
  let start = Date(timeIntervalSince1970: 0)

  /// Places at these latitudes, each with a metric forecast.
  func saved(_ places: KeyValuePairs<String, Double>, at time: Date) throws -> SavedWeather {
    var saved = SavedWeather()
    for (name, latitude) in places {
      let point = try #require(Coordinates(latitude: latitude, longitude: 0))
      let place = Place(name: name, coordinates: point)
      let location = Location(query: PlaceQuery(name: name), place: place, time: time)
      saved.forecasts.set(
        Forecast(units: .metric, time: time), for: ForecastQuery(for: location, in: .metric))
    }
    return saved
  }

  func restored(_ saved: SavedWeather) -> WeatherAction {
    .restored(Restored(saved, initial: SavedWeather()))
  }

  @Test func aLateRestoreGoesBehindWhatIsNewer() throws {
    var (earlier, state) = (try saved(["A": 1, "B": 2], at: start), WeatherState())
    state.saved = try saved(["A": 1], at: start + 9)
    (earlier.isAllowed, state.saved.isAllowed) = (true, false)
    restored(earlier).reduce(&state)
    let forecasts = state.saved.forecasts
    #expect(forecasts.keys.map { forecasts[$0].value?.time } == [start + 9, start])
    #expect(state.saved.isAllowed == false)
  }

  @Test func aSavedForecastStandsInOnlyForItsOwnPlaceAndUnits() throws {
    let restored = restored(try saved(["A": 1], at: start))
    func age(_ name: String, _ units: Units = .metric, code: ErrorCode? = nil) -> Double? {
      let request = WeatherAction.requested(PlaceQuery(name: name), units, at: start + 90)
      return [restored, request, .failed(ModelError(code, "No."))]
        .reduce(into: WeatherState()) { $1.reduce(&$0) }.staleAge
    }
    #expect(age("a") == 90)
    #expect(age("A", .imperial) == nil && age("A", code: .notFound) == nil)
    #expect(age("B") == nil)
  }
}
