import Core
import CoreTesting
import Flow
import Foundation
import MW
import Services
import TestSupport
import Testing

@testable import Store

/// Each place has two days, and 24 hours that get warmer and wetter.
private struct Sky: LocationService, WeatherService {
  let permission = LocationPermission.allowed
  let gate: Gate

  func places(named name: String) async throws -> RawJSON {
    try await gate.wait("find")
    let match = #"{"name": \#(RawJSON(text: name)), "latitude": \#(name.count % 90)}"#
    return try RawJSON(Data(#"{"results": [\#(match)]}"#.utf8), from: "fake")
  }

  func forecast(latitude: Double, longitude: Double, isImperial: Bool) async throws -> RawJSON {
    try await gate.wait("forecast")
    func hours(_ value: (Int) -> Int) throws -> RawJSON {
      try RawJSON(encoding: (0..<24).map { $0 == 4 ? nil : value($0) })
    }
    let json = """
      {"current": {"time": "2026-10-03T12:30", "weather_code": 4, "temperature_2m": -0.0},
       "daily": {"time": ["2026-10-03", "2026-10-04"], "weather_code": [61],
        "temperature_2m_min": [-2.5], "temperature_2m_max": [9], "precipitation_probability_max": [70]},
       "hourly": {"time": \((100..<124).map { "2026-10-04T\(String($0).dropFirst()):00" }),
        "temperature_2m": \(try hours { $0 - 2 }), "precipitation_probability": \(try hours { $0 / 12 * 50 })}}
      """
    return try RawJSON(Data(json.utf8), from: "fake")
  }
}

struct WeatherScreenTests {
  let store: TestStore<MainAction>
  let gate = Gate(ignoresCancellation: false)
  let start = Date(timeIntervalSince1970: 0)
  let time = Shared(0.0)

  /// One screen on the stack.
  struct Screen {
    let store: TestStore<MainAction>
    let id: ScreenID

    var state: WeatherScreenView.State {
      let screen = store.state.browser.screens[id: id][case: EnumCase(BrowserRoute.forecast)]
      return WithShared(
        screen ?? WeatherScreen(user: UserModel(id: "", name: "Gone")), shared: store.state.weather)
    }

    var enabled: [WeatherScreenAction] {
      [.previousDay, .nextDay, .nextTab, .reload, .locate, .switchUnits, .allow, .deny].filter(
        state.allows)
    }

    func handle(_ action: WeatherScreenAction) {
      store.send(.forecast(id, action))
    }
  }

  init() {
    let now = { @Sendable [start, time] in start + time.value }
    let middlewares = AnyMiddleware<MainAction>(lifting: [
      LocationMW(service: Sky(gate: gate), now: now), WeatherMW(service: Sky(gate: gate), now: now),
      WeatherScreenMW(now: now), WeatherScreenMW.relay,
    ])
    store = TestStore(initState: MainState(), middlewares: [middlewares], mode: .relaxed)
  }

  func open(_ name: String = "Ada", in city: String = "Oslo") -> Screen {
    var user = UserModel(id: name, name: name)
    user.city = city
    store.send(.browser(.opened(.forecast(WeatherScreen(user: user)))))
    return Screen(store: store, id: ScreenID(push: store.state.browser.screens.count))
  }

  func answer() {
    gate.release("find")
    gate.release("forecast")
  }

  func lines(_ screen: Screen) -> [String] {
    WeatherScreenView.lines(screen.state, width: 40, height: 10)
      .map { $0.replacing(/\s+$/, with: "") }
  }

  @Test func eachTabFitsASmallWindow() {
    let screen = open()
    #expect(lines(screen) == ["Ada", "", "Loading…"])
    answer()
    let pages = [
      """
      [Now]  Days   Hours

      Sat 10-03 12:30
        Sky          unknown (code 4)
        Temperature  0°C, feels unknown
        Humidity     unknown
        Wind         unknown
      """,
      """
       Now  [Days]  Hours

        Sat 10-03 >  1 of 2
        Sky          Light rain
        Low          -2.5°C
        High         9°C
        Rain         70%
      """,
      """
       Now   Days  [Hours]

      Temp ▁▂▂▂?▃▃▄▄▄▅▅▅▅▆▆▆▇▇▇████
      °C   -2  ?   6   10  14  18
      Rain ▁▁▁▁?▁▁▁▁▁▁▁▅▅▅▅▅▅▅▅▅▅▅▅
      %    0   ?   0   50  50  50
      Hour 00  04  08  12  16  20
      """,
    ]
    for page in pages + pages {
      let credit = "Weather data by https://open-meteo.com/\ncreativecommons.org/licenses/by/4.0/"
      let expected = "Ada: Oslo\n\(page)\n\(credit)"
      #expect(lines(screen).joined(separator: "\n") == expected)
      screen.handle(.nextTab)
    }
  }

  @Test func pagingIsDisabledAtTheEndsAndOnOtherTabs() {
    let screen = open()
    #expect(screen.enabled == [])
    answer()
    let steps: [(WeatherScreenAction, [WeatherScreenAction])] = [
      (.nextDay, []), (.nextTab, [.nextDay]), (.previousDay, [.nextDay]),
      (.nextDay, [.previousDay]), (.nextDay, [.previousDay]), (.previousDay, [.nextDay]),
    ]
    for (action, paging) in steps {
      screen.handle(action)
      #expect(
        screen.enabled == paging + [.nextTab, .reload, .locate, .switchUnits])
    }
  }

  @Test(arguments: [
    (WeatherScreenAction.reload, Units.metric, "forecast"), (.switchUnits, .imperial, "forecast"),
    (.locate, .metric, "find"),
  ])
  func aControlStartsALoad(action: WeatherScreenAction, units: Units, call: String) {
    let screen = open()
    answer()
    screen.handle(action)
    let weather = store.state.weather
    #expect(weather.forecast == .loading && weather.units == units)
    #expect(gate.waiting == [call])
  }

  @Test(arguments: [WeatherScreenAction.allow, .deny])
  func theQuestionTakesOnlyAnAnswer(action: WeatherScreenAction) {
    let screen = open()
    store.send(.weather(.permissionNeeded))
    #expect(lines(screen)[2] == "Send users' locations to Open-Meteo to")
    #expect(screen.enabled == [.allow, .deny])
    screen.handle(action)
    #expect(store.state.weather.saved.isAllowed == (action == .allow))
    #expect(!screen.enabled.contains(.allow))
  }

  @Test(arguments: [
    (59.0, "under a minute"), (7199, "119 min"), (7200, "2 hours"), (260_000, "3 days"),
  ])
  func aFailedReloadShowsTheLastForecastWithItsAge(seconds: Double, age: String) {
    let screen = open()
    answer()
    time.update { $0 = seconds }
    screen.handle(.reload)
    gate.release(throwing: ModelError(nil, "No network."))
    #expect(lines(screen).joined(separator: " ").contains("Stale: saved \(age) ago. No network."))
    #expect(lines(screen).contains("Sat 10-03 12:30"))
  }

  @Test func aScreenNeverShowsAnotherUsersWeather() {
    let ada = open()
    answer()
    let bob = open("Bob", in: "Quito")
    #expect(lines(bob) == ["Bob", "", "Loading…"])
    answer()
    #expect(lines(ada) == ["Ada", ""])
  }

  @Test(arguments: [(0, 0), (1, 1), (12, 4), (40, 10), (200, 60)])
  func anyTextFitsAnyWindow(width: Int, height: Int) {
    let screen = open("見本\u{1B}[2J", in: String(repeating: "長\n", count: 50))
    answer()
    store.send(.weather(.failed(ModelError(nil, "\u{1B}[2J no"))))
    let lines = WeatherScreenView.lines(screen.state, width: width, height: height)
    #expect(lines.count == min(height, 10))
    #expect(lines.allSatisfy { $0.cellWidth == width && $0 == $0.sanitized })
  }
}
