import Core
import Flow
import Foundation
import MW
import TestSupport
import Testing

@testable import Store

struct WeatherScreenTests {
  let store: Store<MainAction>
  let start = Date(timeIntervalSince1970: 0)
  let time = Shared(0.0)

  /// One screen on the stack.
  struct Screen {
    let store: Store<MainAction>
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
      store.dispatch(.forecast(id, action))
    }
  }

  init() {
    let middleware = WeatherScreenMW { [start, time] in start + time.value }
    store = Store(
      initState: MainState(),
      middlewares: [MainAction.children.forecasts.lift(middleware), WeatherScreenMW.relay])
  }

  func open(_ name: String = "Ada", in city: String = "Oslo") -> Screen {
    var user = UserModel(id: name, name: name)
    user.city = city
    store.dispatch(.browser(.opened(.forecast(WeatherScreen(user: user)))))
    return Screen(store: store, id: ScreenID(push: store.state.browser.screens.count))
  }

  /// Answers the request with two days, and 24 hours that get warmer and wetter.
  func answer() throws {
    let query = store.state.weather.query
    let point = try #require(Coordinates(latitude: 1, longitude: 2))
    let place = Place(name: query.name ?? "", coordinates: point)
    let location = Location(query: query, place: place, time: start)
    var forecast = Forecast(location: location, units: .metric, time: start)
    func reading(_ time: String, _ change: (inout Reading) -> Void = { _ in }) -> Reading {
      var reading = Reading()
      reading.time = time
      change(&reading)
      return reading
    }
    forecast.current = reading("2026-10-03T12:30") { ($0.code, $0.temperature) = (4, -0.0) }
    forecast.daily = [
      reading("2026-10-03") { ($0.code, $0.min, $0.max, $0.rain) = (61, -2.5, 9, 70) },
      reading("2026-10-04"),
    ]
    forecast.hourly = (0..<24).map { hour in
      reading("2026-10-04T\(String(100 + hour).dropFirst()):00") {
        if hour != 4 { ($0.temperature, $0.rain) = (Double(hour - 2), Double(hour / 12 * 50)) }
      }
    }
    store.dispatch(actions: [.weather(.located(location)), .weather(.forecastLoaded(forecast))])
  }

  func lines(_ screen: Screen) -> [String] {
    WeatherScreenView.lines(screen.state, width: 40, height: 10)
      .map { $0.replacing(/\s+$/, with: "") }
  }

  @Test func eachTabFitsASmallWindow() throws {
    let screen = open()
    #expect(lines(screen) == ["Ada", "", "Loading…"])
    try answer()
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

  @Test func pagingIsDisabledAtTheEndsAndOnOtherTabs() throws {
    let screen = open()
    #expect(screen.enabled == [])
    try answer()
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
    (WeatherScreenAction.reload, Units.metric, true), (.switchUnits, .imperial, true),
    (.locate, .metric, false),
  ])
  func aControlStartsALoad(action: WeatherScreenAction, units: Units, keepsLocation: Bool) throws {
    let screen = open()
    try answer()
    screen.handle(action)
    let weather = store.state.weather
    #expect(weather.forecast == .loading && weather.units == units)
    #expect((weather.location != nil) == keepsLocation)
  }

  @Test(arguments: [WeatherScreenAction.allow, .deny])
  func theQuestionTakesOnlyAnAnswer(action: WeatherScreenAction) {
    let screen = open()
    store.dispatch(action: .weather(.permissionNeeded))
    #expect(lines(screen)[2] == "Send users' locations to Open-Meteo to")
    #expect(screen.enabled == [.allow, .deny])
    screen.handle(action)
    #expect(store.state.weather.saved.isAllowed == (action == .allow))
    #expect(!screen.enabled.contains(.allow))
  }

  @Test(arguments: [
    (59.0, "under a minute"), (7199, "119 min"), (7200, "2 hours"), (260_000, "3 days"),
  ])
  func aFailedReloadShowsTheLastForecastWithItsAge(seconds: Double, age: String) throws {
    let screen = open()
    try answer()
    time.update { $0 = seconds }
    screen.handle(.reload)
    store.dispatch(action: .weather(.failed(ModelError(nil, "No network."))))
    #expect(lines(screen).joined(separator: " ").contains("Stale: saved \(age) ago. No network."))
    #expect(lines(screen).contains("Sat 10-03 12:30"))
  }

  @Test func aScreenNeverShowsAnotherUsersWeather() throws {
    let ada = open()
    try answer()
    let bob = open("Bob", in: "Lima")
    #expect(lines(bob) == ["Bob", "", "Loading…"])
    try answer()
    #expect(lines(ada) == ["Ada", ""])
  }

  @Test(arguments: [(0, 0), (1, 1), (12, 4), (40, 10), (200, 60)])
  func anyTextFitsAnyWindow(width: Int, height: Int) throws {
    let screen = open("見本\u{1B}[2J", in: String(repeating: "長\n", count: 50))
    try answer()
    store.dispatch(action: .weather(.failed(ModelError(nil, "\u{1B}[2J no"))))
    let lines = WeatherScreenView.lines(screen.state, width: width, height: height)
    #expect(lines.count == min(height, 10))
    #expect(lines.allSatisfy { $0.cellWidth == width && $0 == $0.sanitized })
  }
}
