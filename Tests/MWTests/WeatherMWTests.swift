import Core
import CoreQuery
import CoreTesting
import Foundation
import MW
import Services
import TestSupport
import Testing

@testable import Store

private let start = Date(timeIntervalSince1970: 0)

private func middlewares(_ fake: FakeWeather) -> [AnyMiddleware<WeatherAction>] {
  [
    LocationMW(service: fake, now: { start }).asAnyMiddleware,
    WeatherMW(service: fake, now: { start }).asAnyMiddleware,
  ]
}

private func request(_ name: String) -> WeatherAction {
  .requested(PlaceQuery(name: name), .metric, at: start)
}

struct WeatherMWTests {
  let gate = Gate()

  func store(_ permission: LocationPermission = .allowed) -> TestStore<WeatherAction> {
    let fake = FakeWeather(permission: permission, gate: gate)
    return TestStore(initState: WeatherState(), middlewares: middlewares(fake), mode: .relaxed)
  }

  /// What a run that found the place "7" and its forecast has saved, as the next run reads it.
  func restored(isAllowed: Bool?) throws -> WeatherAction {
    let store = store()
    store.send(request("7"))
    gate.release("find 7")
    gate.release("forecast 7")
    let data = try JSONEncoder().encode(store.state.saved)
    var saved = try JSONDecoder().decode(SavedWeather.self, from: data)
    saved.isAllowed = isAllowed
    return .restored(Restored(saved, initial: SavedWeather()))
  }

  @Test(arguments: [
    (request("7"), 299, "forecast 7"), (request("7"), 300, "find 7"), (request("8"), 0, "find 8"),
    (.requested(PlaceQuery(name: " 7 "), .imperial, at: start), 0, "forecast 7"),
    (.locateRequested(at: start), 0, "find 7"),
  ])
  func aPlaceIsFoundThenForecastAndFoundAgainOnlyIfNeeded(
    next: WeatherAction, seconds: Int, call: String
  ) {
    let store = store()
    store.send(request("7"))
    gate.release("find 7")
    gate.release("forecast 7")
    #expect(store.state.forecast.model?.current.temperature == 7)
    store.clock.advance(by: .seconds(seconds))
    store.send(next)
    #expect(gate.waiting == [call] && store.state.forecast == .loading)
  }

  @Test(arguments: [
    ("7", Coordinates(latitude: -3, longitude: 0), ["forecast -3"]), ("7", nil, ["find 7"]),
    (" ", nil, []),
  ])
  func aUserIsAtTheirCoordinatesElseInTheirCity(city: String, geo: Coordinates?, calls: [String]) {
    var user = UserModel(id: "1", name: "Ada")
    (user.city, user.coordinates) = (city, geo)
    let store = store()
    store.send(.requested(PlaceQuery(user: user), .metric, at: start))
    #expect(gate.waiting == calls)
    #expect(store.state.error?.errorCode == (calls.isEmpty ? .notFound : nil))
  }

  @Test func aServersOwnNotFoundIsNotAMissingPlace() {
    let store = store()
    store.send(request("7"))
    gate.release(throwing: CancellationError())
    #expect(store.state.error == ModelError(nil, "7"))
  }

  @Test func nothingIsSentBeforeAYesAndTheQuestionComesOnce() {
    let store = store(.notAsked)
    store.send(request("1"))
    #expect(store.state.isAsking)
    store.send(.permissionAnswered(isAllowed: false))
    store.send(request("2"))
    #expect(!store.state.isAsking && store.state.error != nil)
    store.send(.locateRequested(at: start))
    #expect(store.state.isAsking && gate.waiting == [])
    store.send(.permissionAnswered(isAllowed: true))
    store.send(request("3"))
    #expect(!store.state.isAsking && gate.waiting == ["find 2", "find 3"])
  }

  @Test(arguments: [(LocationPermission.notAsked, ["find 1"]), (.denied, [])])
  func anEarlierYesCountsUnlessTheServiceRefuses(permission: LocationPermission, calls: [String]) {
    var saved = SavedWeather()
    saved.isAllowed = true
    let store = store(permission)
    store.send(request("1"))
    store.send(.restored(Restored(saved, initial: SavedWeather())))
    #expect(!store.state.isAsking && gate.waiting == calls)
    #expect((store.state.error != nil) == (permission == .denied))
  }

  @Test(arguments: [
    (LocationPermission.notAsked, Bool?.none), (.notAsked, false), (.denied, true),
  ])
  func aSavedLocationIsNotSentWithoutPermission(permission: LocationPermission, answer: Bool?)
    throws
  {
    let restored = try restored(isAllowed: answer)
    for actions in [[restored, request("7")], [request("7"), restored]] {
      let store = store(permission)
      for action in actions { store.send(action) }
      #expect(gate.waiting == [] && store.state.location != nil)
      #expect(store.state.isAsking == (answer == nil))
      #expect((store.state.error == nil) == (answer == nil))
    }
  }

  @Test func aFreshLocationIsNotSentAfterANo() {
    let store = store(.notAsked)
    for action in [.permissionAnswered(isAllowed: true), request("7")] { store.send(action) }
    gate.release("find 7")
    gate.release("forecast 7")
    for action in [.permissionAnswered(isAllowed: false), request("7")] { store.send(action) }
    #expect(gate.waiting == [] && store.state.error != nil)
  }

  @Test func aSavedLocationIsFoundAgainBeforeItsForecastIsAskedFor() throws {
    let restored = try restored(isAllowed: nil)
    let store = store()
    for action in [restored, request("7")] { store.send(action) }
    #expect(gate.waiting == ["find 7"])
    gate.release(throwing: CancellationError())
    #expect(gate.waiting == [] && store.state.error != nil && store.state.staleAge == 0)
  }
}

struct WeatherRaceTests {
  /// Visits these places while each call may succeed or fail, at any time, even once cancelled.
  func visit(
    _ names: [String], limit: Int = 20_000,
    using make: @escaping (FakeWeather) -> [AnyMiddleware<WeatherAction>] = middlewares
  ) async -> Exploration<WeatherAction> {
    await explore(
      initState: WeatherState(),
      middlewares: { make(FakeWeather(gate: Gate(failure: CancellationError()))) },
      script: names.map { request($0) },
      invariant: { state in
        let shown = [
          state.location?.place.name, state.shown?.current.temperature.map { "\(Int($0))" },
          state.error?.errorCode == nil ? state.error?.message : nil,
        ]
        return shown.allSatisfy { $0 == nil || $0 == state.query.name }
      },
      outcome: { $0.forecast != .loading }, limit: limit)
  }

  /// The empty name is a user who has no location.
  @Test(arguments: [["1", "2"], ["1", "1"], ["1", "", "2"]])
  func movingFastNeverShowsTheWrongWeather(names: [String]) async {
    let report = await visit(names)
    #expect(report.failure == nil && report.isExhaustive, "\(report)")
  }

  /// A cache keeps late replies and reads the clock, which makes too many orders for every run.
  @Test(arguments: [["1", "2", "3"], ["1", "2", "1"], ["1", "1", "2"]])
  func norDoesMovingThreeTimes(names: [String]) async {
    await visit(names, limit: sized(2000)).expectNoFailure()
  }

  @Test func theProofFailsIfAForecastIsFetchedForAnotherPlaceThanItsKey() async {
    let report = await visit(["1", "2"]) { fake in
      let careless = QueryMiddleware<WeatherAction, ForecastQuery, Forecast>(
        cache: \.saved.forecasts, action: WeatherAction.forecasts,
        wanted: { state in state.wantedForecast.map { [$0] } ?? [] },
        fetch: { query in
          var forecast = Forecast(units: query.units, time: start)
          forecast.current.temperature = 1
          return forecast
        })
      return [middlewares(fake)[0], careless.asAnyMiddleware]
    }
    #expect(report.failure?.description.hasPrefix("The invariant breaks") == true)
  }
}
