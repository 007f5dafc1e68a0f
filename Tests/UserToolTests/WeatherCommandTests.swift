import Foundation
import TestSupport
import Testing

private let tests = URL(filePath: #filePath).deletingLastPathComponent().deletingLastPathComponent()
private let recordings = tests.appending(path: "../../shared/data").standardized

struct WeatherCommandTests {
  static let places = """
    {"results": [
      {"name": "Sampleton", "admin1": "Sampleton", "country": "Nowhere", "latitude": -1.5, "longitude": 2},
      {"name": "Sampleton", "admin1": "East\\u001b", "latitude": 51.5}]}
    """
  static let forecast = """
    {"current": {"time": "2026-10-03T12:30", "weather_code": 2, "temperature_2m": 17.7,
      "apparent_temperature": 16, "relative_humidity_2m": 66, "wind_speed_10m": null},
     "hourly": {"time": ["2026-10-03T12:00"], "temperature_2m": [17], "precipitation_probability": [90]},
     "daily": {"time": ["2026-10-03", "2026-10-04"], "weather_code": [95, 42],
      "temperature_2m_min": [-0.5], "temperature_2m_max": [20, null], "precipitation_probability_max": [90, 0]}}
    """

  let replies = Shared((places: Reply.json(places), forecast: Reply.json(forecast)))
  let server: LoopbackServer
  var tool: Tool

  init() throws {
    server = try LoopbackServer { [replies] in
      $0.line.hasPrefix("GET /v1/search?") ? replies.value.places : replies.value.forecast
    }
    tool = try Tool()
    tool.environment["USERTOOL_WEATHER_URL"] = server.url.absoluteString
    tool.environment["USERTOOL_GEOCODING_URL"] = server.url.absoluteString + "/"
  }

  @Test func theBestMatchIsShownAndTheOthersAreListed() async throws {
    let output = """
      Sampleton, Nowhere
      Sat 10-03 12:30
        Sky          Partly cloudy
        Temperature  17.7°C, feels 16°C
        Humidity     66%
        Wind         unknown

      DAY        LOW      HIGH     RAIN  SKY
      Sat 10-03  -0.5°C   20°C     90%   Thunderstorm
      Sun 10-04  unknown  unknown  0%    unknown (code 42)

      Temp ▁▁▁
      °C   17
      Rain ███
      %    90
      Hour 12

      Other matches:
        Sampleton, East\u{FFFD} (--at 51.5,0.0)

      Weather data by https://open-meteo.com/
      Licence: CC BY 4.0, https://creativecommons.org/licenses/by/4.0/

      """
    #expect(try await tool.run("weather A+B &é --hourly") == Tool.Outcome(output: output))
    #expect(server.requests.first?.line == "GET /v1/search?name=A%2BB%20%26%C3%A9&count=100")
    #expect(try tool.home.names() == ["weather.json"])
  }

  @Test func onlyTheBestFiveMatchesAreKept() async throws {
    let matches = (1...20).map { #"{"name": "P\#($0)"}"# }.joined(separator: ",")
    replies.update { $0.places = .json(#"{"results": [\#(matches)]}"#) }
    #expect(try await tool.run("weather P").output.matches(of: /P[0-9]+/).count == 5)
  }

  @Test func jsonHasNullForWhatIsUnknown() async throws {
    let output = """
      {"place": "-33.9,-70.0", "latitude": -33.9, "longitude": -70, "units": "imperial", \
      "stale": false, "age": 0, "current": {"time": "2026-10-03T12:30", "temperature": 17.7, \
      "code": 2, "feelsLike": 16, "humidity": 66, "wind": null, "rain": null}, \
      "daily": [{"date": "2026-10-03", "min": -0.5, "max": 20, "code": 95, "rain": 90}, \
      {"date": "2026-10-04", "min": null, "max": null, "code": 42, "rain": 0}], \
      "hourly": [{"time": "2026-10-03T12:00", "temperature": 17, "code": null, "feelsLike": null, \
      "humidity": null, "wind": null, "rain": 90}], "others": [], \
      "credit": "Weather data by https://open-meteo.com/ (CC BY 4.0, \
      https://creativecommons.org/licenses/by/4.0/)"}

      """
    let outcome = try await tool.run([
      "weather", "--at", "-33.9, -70", "--units=imperial", "--json",
    ])
    #expect(outcome == Tool.Outcome(output: output))
    #expect(
      server.requests.map { $0.line.prefix(until: "&current") } == [
        "GET /v1/forecast?latitude=-33.9&longitude=-70.0&timezone=auto&forecast_days=5"
          + "&forecast_hours=24&temperature_unit=fahrenheit&wind_speed_unit=mph"
      ])
  }

  @Test(arguments: [
    ("1", 0, "address.geo 3.0,-4.0 (listed as X)"), ("2", 0, "Sampleton, Nowhere"), ("3", 3, ""),
    ("4", 3, ""),
  ])
  func aUserIsLookedUpInTheSource(id: String, code: Int32, title: String) async throws {
    try tool.home.write(
      "db.json",
      """
      [{"id": 1, "name": "A", "address": {"city": "X", "geo": {"lat": "3", "lng": "-4"}}},
       {"id": 2, "name": "B", "city": "Sampleton"}, {"id": 3, "name": "C"}]
      """)
    let outcome = try await tool.run("weather --source db.json --user \(id)")
    #expect(outcome.code == code && outcome.output.prefix(until: "\n") == title)
  }

  @Test(arguments: [
    ("", "Give one of"), ("X --user 1", "Give one of"), ("X --units kelvin", "Unknown unit"),
    ("--at 91,0", "A point is"), ("--at 0,-181", "A point is"), ("--at nan,0", "A point is"),
    ("--at 1", "A point is"), ("-91, 0", "A point is"), ("--at 52,5,13,4", "A point is"),
  ])
  func wrongUsageSendsNothing(line: String, message: String) async throws {
    let outcome = try await tool.run("weather \(line)")
    #expect(outcome.code == 2 && outcome.errors.hasPrefix("error: \(message)"))
    #expect(server.requests.isEmpty)
  }

  @Test func noMatchIsNotFound() async throws {
    replies.update { $0.places = .json("{}") }
    let message = #"No place is called "Xyz". Check it, or try a nearby city."#
    #expect(try await tool.run("weather Xyz") == .error(3, message))
  }

  @Test(arguments: [
    (Reply.http(400, #"{"error": true, "reason": "Bad sky"}"#), "400 (Bad sky)"),
    (.json(#"{"error": true, "reason": "Late"}"#), "200 (Late)"), (.http(404), "404"),
    (.json(#"{"current": {"#), "not valid JSON"), (.json("<html>"), "found HTML"),
    (.json("{}"), "holds no forecast"),
    (.json(#"{"current": {"weather_code": "x"}}"#), "must be a number"),
  ])
  func aFailureIsAnErrorUnlessAForecastIsSaved(failure: Reply, reason: String) async throws {
    try await tool.run("weather Sampleton")
    replies.update { $0.forecast = failure }
    let none = try await tool.run("weather --at 0,0")
    #expect(none.code == 1 && none.output == "" && none.errors.contains(reason))
    let stale = try await tool.run("weather Sampleton --json")
    #expect(stale.code == 0 && stale.errors.contains(reason))
    #expect(stale.output.contains(#""stale": true"#) && stale.output.contains("17.7"))
  }

  @Test func aSavedForecastStandsInWhenItsPlaceHasMovedOrHasAnotherName() async throws {
    try await tool.run("weather Sampleton")
    replies.update { $0.forecast = .http(400) }
    #expect(try await tool.run("weather Twin").output.contains("Stale"))
    replies.update { $0.places = .json(Self.places.replacing("-1.5", with: "-1.50001")) }
    #expect(try await tool.run("weather Sampleton").output.contains("Stale"))
    #expect(try await tool.run("weather Twin").code == 1)
  }

  private func restore(_ name: String) throws {
    let fixture = tests.appending(path: "Fixtures/\(name)")
    try tool.home.write("weather.json", String(contentsOf: fixture, encoding: .utf8))
  }

  @Test func aFullFileOfTheFirstFormatIsMigratedInSilence() async throws {
    try restore("weather-full-v1.json")
    #expect(try await tool.run("weather Sampleton").errors == "")
    #expect(try tool.home.names() == ["weather.json"])
    replies.update { $0 = (.http(400), .http(400)) }
    let saved = [
      ("place1", "1"), ("Place8 --units imperial", "108"), ("--at 9,2", "9"),
      ("Christiania", "59.9"), ("Oslo --units imperial", "159.9"),
    ]
    for (place, degrees) in saved {
      #expect(try await tool.run("weather \(place)").output.contains("Temperature  \(degrees)°"))
    }
  }

  @Test(arguments: ["weather-v1.json", "weather-v2.json"])
  func eachFileFormatIsShownOffline(name: String) async throws {
    try restore(name)
    replies.update { $0.places = .raw("") }
    let output = try await tool.run("weather sampleton").output
    #expect(output.contains(/^Sampleton, Nowhere\nStale: saved \d+ days ago.\nWed 03-08 20:15\n/))
    #expect(output.contains("7.5°C, feels 6°C") && output.contains("2°C  9°C   70%   Light rain"))
  }

  @Test func aDamagedFileIsSetAside() async throws {
    try tool.home.write("weather.json", "{")
    let outcome = try await tool.run("weather Sampleton")
    #expect(
      outcome.code == 0 && outcome.errors.contains("weather.json: The saved state is damaged"))
    #expect(try tool.home.read("weather.damaged.json") == "{")
    #expect(try await tool.run("weather Sampleton").errors == "")
  }

  @Test(
    .enabled(if: FileManager.default.fileExists(atPath: recordings.path), "Needs ../shared/data"),
    arguments: [
      ("hollywood", "enschede-subset", ["Hollywood, Florida, United States\n", "17.7°C", "Fog"]),
      ("hollywood", "berlin-codes", ["Mon 11-13 10:45\n  Sky          Overcast", "Temp ?  ?"]),
      ("missing-fields", "nulls", ["Antarctica\nunknown\n", "Sat 10-17  unknown  18.3°C"]),
    ])
  func realRepliesAreUnderstood(places: String, forecast: String, parts: [String]) async throws {
    let reply = { (name: String) in
      let file = recordings.appending(path: "openmeteo-\(name).json")
      return Reply.json(try String(contentsOf: file, encoding: .utf8))
    }
    try replies.update { $0 = try (reply("geocoding-\(places)"), reply("forecast-\(forecast)")) }
    let output = try await tool.run("weather X --hourly").output
    for part in parts { #expect(output.contains(part)) }
  }
}

extension String {
  fileprivate func prefix(until end: String) -> String { components(separatedBy: end)[0] }
}
