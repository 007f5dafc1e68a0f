import Core
import Foundation
import Testing

@testable import Store

struct WeatherReducerTests {
  let start = Date(timeIntervalSince1970: 0)

  func forecast(_ name: String, at latitude: Double, units: Units = .metric) throws -> Forecast {
    let point = try #require(Coordinates(latitude: latitude, longitude: 0))
    let place = Place(name: name, coordinates: point)
    let location = Location(query: PlaceQuery(name: name), place: place, time: start)
    return Forecast(location: location, units: units, time: start)
  }

  func state(after actions: [WeatherAction]) -> WeatherState {
    actions.reduce(into: WeatherState()) { $1.reduce(&$0) }
  }

  @Test(arguments: [("A", 299.0, true), (" a ", 0, true), ("A", 300, false), ("B", 0, false)])
  func aLocationLastsFiveMinutes(name: String, seconds: Double, isKept: Bool) throws {
    let state = state(after: [
      .requested(PlaceQuery(name: "A"), .metric, at: start),
      .located(try forecast("A", at: 1).location),
      .requested(PlaceQuery(name: name), .metric, at: start + seconds),
    ])
    #expect((state.location != nil) == isKept)
  }

  @Test func theLatestTwentyAreKeptOneForEachPlace() throws {
    let loads = try (Array(1...21) + [5]).map {
      WeatherAction.forecastLoaded(try forecast("\($0)", at: Double($0)))
    }
    let kept = state(after: loads).saved.forecasts.map { Int($0.location.place.name) }
    #expect(kept == [2, 3, 4] + Array(6...21) + [5])
  }

  @Test func aLateRestoreGoesBehindWhatIsNewer() throws {
    let (old, other, new) = try (forecast("A", at: 1), forecast("B", at: 2), forecast("A", at: 3))
    let earlier = state(after: [
      .forecastLoaded(old), .forecastLoaded(other), .permissionAnswered(isAllowed: true),
    ])
    let state = state(after: [
      .forecastLoaded(new), .permissionAnswered(isAllowed: false), .restored(earlier.saved),
    ])
    #expect(state.saved.forecasts == [other, new])
    #expect(state.saved.isAllowed == false)
  }

  @Test func aSavedForecastStandsInOnlyForItsOwnPlaceAndUnits() throws {
    let saved = try forecast("A", at: 1)
    func age(_ name: String, _ units: Units = .metric, then action: WeatherAction) -> Double? {
      let request = WeatherAction.requested(PlaceQuery(name: name), units, at: start + 90)
      return state(after: [.forecastLoaded(saved), request, action]).staleAge
    }
    let offline = WeatherAction.failed(ModelError(nil, "Offline"))
    #expect(age("a", then: offline) == 90)
    #expect(age("A", .imperial, then: offline) == nil)
    #expect(age("A", then: .failed(ModelError(.notFound, "Gone"))) == nil)
    #expect(age("B", then: offline) == nil)
    #expect(age("B", then: .located(try forecast("B", at: 1).location)) == 90)
    #expect(age("B", then: .located(try forecast("B", at: 2).location)) == nil)
  }
}
