import Core
import CoreTesting
import Foundation
import MW
import Services
import Testing

@testable import Store

private let start = Date(timeIntervalSince1970: 0)

private func middlewares(_ fake: FakeWeather) -> [AnyMiddleware<WeatherAction>] {
  [
    LocationMW(service: fake, now: { start }).asAnyMiddleware,
    WeatherMW(service: fake, now: { start }).asAnyMiddleware,
  ]
}

private func request(_ name: String, after seconds: Double = 0) -> WeatherAction {
  .requested(PlaceQuery(name: name), .metric, at: start + seconds)
}

struct WeatherMWTests {
  let gate = Gate()

  func store(_ permission: LocationPermission = .allowed) -> TestStore<WeatherAction> {
    let fake = FakeWeather(permission: permission, gate: gate)
    return TestStore(initState: WeatherState(), middlewares: middlewares(fake), mode: .relaxed)
  }

  @Test(arguments: [
    (request("7", after: 299), "forecast 7"), (request("7", after: 300), "find 7"),
    (.locateRequested(at: start), "find 7"),
  ])
  func aPlaceIsFoundThenForecastAndFoundAgainOnlyIfNeeded(next: WeatherAction, call: String) {
    let store = store()
    store.send(request("7"))
    gate.release("find 7")
    gate.release("forecast 7")
    #expect(store.state.forecast.model?.current.temperature == 7)
    store.send(next)
    #expect(gate.waiting == [call])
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
    store.receive(.failed(ModelError(nil, "7")))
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
    store.send(.restored(saved))
    #expect(!store.state.isAsking && gate.waiting == calls)
    #expect((store.state.error != nil) == (permission == .denied))
  }
}

struct WeatherRaceTests {
  /// Visits these places while each call may succeed or fail, at any time, even once cancelled.
  func visit(
    _ names: [String],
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
      outcome: { $0.forecast != .loading })
  }

  /// The empty name is a user who has no location.
  @Test(arguments: [["1", "2", "3"], ["1", "2", "1"], ["1", "1", "2"], ["1", "", "2"]])
  func movingFastNeverShowsTheWrongWeather(names: [String]) async {
    let report = await visit(names)
    #expect(report.failure == nil && report.isExhaustive, "\(report)")
  }

  @Test func theProofFailsIfOnlyTheNextForecastCancelsTheLast() async {
    let report = await visit(["1", "2"]) { fake in
      let careless = AnyMiddleware<WeatherAction> { state, action in
        guard case .located = action else { return .zero }
        var state = state
        action.reduce(&state)
        return middlewares(fake)[1].didReduce(state: state, action: action)
      }
      return [middlewares(fake)[0], careless]
    }
    #expect(report.failure?.description.hasPrefix("The invariant breaks") == true)
  }
}
