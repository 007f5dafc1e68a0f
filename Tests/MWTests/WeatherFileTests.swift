import Core
import CoreQuery
import Foundation
import MW
import Services
import Store
import TestSupport
import Testing

/// The largest replies that are asked for. The place called "7" lies at latitude 7.
private struct FullWeather: LocationService, WeatherService {
  let permission = LocationPermission.allowed

  func places(named name: String) throws -> RawJSON {
    let area = String(repeating: "x", count: 30)
    let match = """
      {"name": "\(area)", "admin1": "y\(area)", "country": "z\(area)", "latitude": \(name)}
      """
    let matches = Array(repeating: match, count: 5).joined(separator: ",")
    return try RawJSON(Data(#"{"results": [\#(matches)]}"#.utf8), from: "fake")
  }

  func forecast(latitude: Double, longitude: Double, isImperial: Bool) throws -> RawJSON {
    func section(_ count: Int, _ names: String...) -> String {
      let values = names.map { #""\#($0)": \#(Array(repeating: 61, count: count))"# }
      let times = Array(repeating: "2026-10-03T12:00", count: count)
      return #"{"time": \#(times), \#(values.joined(separator: ","))}"#
    }
    let hourly = section(
      24, "weather_code", "temperature_2m", "apparent_temperature", "relative_humidity_2m",
      "wind_speed_10m", "precipitation_probability")
    let daily = section(
      5, "weather_code", "temperature_2m_min", "temperature_2m_max", "precipitation_probability_max"
    )
    return try RawJSON(Data(#"{"hourly": \#(hourly), "daily": \#(daily)}"#.utf8), from: "fake")
  }
}

struct WeatherFileTests {
  /// Each place is a run of its own, and the first is asked for again shortly before the end.
  @Test func theLatestTwentyPlacesAreKeptInAFileOfBoundedSize() async throws {
    let (storage, time) = (Storage.memory(), Shared(0.0))
    let now = { @Sendable in Date(timeIntervalSince1970: time.value) }
    var state = MainState().weather
    for place in Array(1...20) + [1] + Array(21...39) {
      state = await run(place)
    }
    #expect(kept(state).isSuperset(of: [1] + Array(21...39)) && !kept(state).contains(2))
    for place in 40...90 { state = await run(place) }
    #expect(kept(state).isSuperset(of: 71...90) && kept(state).count < 40)
    #expect(try JSONEncoder().encode(state.saved).count < 150_000)

    func run(_ place: Int) async -> WeatherState {
      time.update { $0 += 1 }
      let store = Store<WeatherAction>(
        initState: MainState().weather,
        middlewares: [
          LocationMW(service: FullWeather(), now: now), WeatherMW(service: FullWeather(), now: now),
          Persistence.weather(in: storage, named: "weather.json"),
        ])
      store.dispatch(.requested(PlaceQuery(name: "\(place)"), .metric, at: now()))
      await store.settled()
      return store.state
    }
  }

  private func kept(_ state: WeatherState) -> Set<Int> {
    Set(state.saved.forecasts.keys.map { Int($0.location.place.coordinates.latitude) })
  }
}
