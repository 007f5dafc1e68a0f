import Core
import CoreTesting
import Foundation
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
    let weather = try expectRestore(of: fixture("weather-v1.json"), initial: initial.weather.saved)
    #expect(
      try #require(place) != initial.browser.place && #require(weather) != initial.weather.saved)
    #expect(try #require(list as Optional) != nil)
  }
}
