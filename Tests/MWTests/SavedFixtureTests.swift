import Core
import CoreQuery
import CoreTesting
import Foundation
import MW
import Store
import Testing

struct SavedFixtureTests {
  func fixture(_ name: String) -> URL {
    URL(filePath: #filePath).appending(path: "../../Fixtures/\(name)").standardized
  }

  @Test func everyReleasedFileOpensWhole() throws {
    let initial = MainState()
    let place = try expectRestore(of: fixture("browser-v1.json"), initial: initial.browser.place)
    let list = try expectRestore(
      of: fixture("offline-users-v1.json"), initial: initial.directory.loadedList)
    let weather = try expectRestore(
      of: fixture("weather-v1.json"), initial: initial.weather.saved,
      migrations: SavedWeather.migrations)
    #expect(
      try #require(place) != initial.browser.place && #require(weather) != initial.weather.saved)
    #expect(try #require(list as Optional) != nil)
  }

  func weather(_ name: String) throws -> SavedWeather {
    let saved = try expectRestore(
      of: fixture(name), initial: SavedWeather(), migrations: SavedWeather.migrations)
    return try #require(saved)
  }

  @Test func aFullWeatherFileKeepsEachForecastWithItsLocation() throws {
    struct File: Decodable { let value: [String: [Entry]] }
    struct Entry: Decodable { let location: Location }
    struct Forecasts: Decodable { let value: [String: [Forecast]] }
    let data = try Data(contentsOf: fixture("weather-full-v1.json"))
    let locations = try JSONDecoder().decode(File.self, from: data).value["forecasts"] ?? []
    let forecasts = try JSONDecoder().decode(Forecasts.self, from: data).value["forecasts"] ?? []
    let saved = try weather("weather-full-v1.json")
    let keys = saved.forecasts.keys
    #expect(keys.count == 20 && keys.map(\.location) == locations.map(\.location))
    #expect(keys.map { saved.forecasts[$0].value } == forecasts)
  }

  @Test func theSecondWeatherFileHoldsWhatTheFirstDid() throws {
    #expect(try weather("weather-v2.json") == weather("weather-v1.json"))
  }
}
