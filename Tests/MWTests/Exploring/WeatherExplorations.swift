import Core
import CoreQuery
import CoreTesting
import Foundation
import MW
import Services
import Store
import TestSupport
import Testing

/// Random users against finding a place and its forecast.
struct WeatherExplorations {
  @Test(arguments: [LocationPermission.allowed, .notAsked])
  func theForecastIsOfThePlaceAndUnitsAskedFor(permission: LocationPermission) async {
    let time = Date(timeIntervalSince1970: 0)
    let visits: [WeatherAction] = [
      .requested(PlaceQuery(name: "1"), .metric, at: time),
      .requested(PlaceQuery(name: "1"), .imperial, at: time + 600),
      .requested(PlaceQuery(name: "2"), .metric, at: time),
      .requested(PlaceQuery(), .metric, at: time), .locateRequested(at: time),
    ]
    await explore(
      initState: MainState().weather,
      middlewares: {
        let fake = FakeWeather(permission: permission, gate: Gate(failure: CancellationError()))
        return [
          LocationMW(service: fake) { time }.asAnyMiddleware,
          WeatherMW(service: fake) { time }.asAnyMiddleware,
        ]
      },
      actions: { state -> [WeatherAction] in
        let answers = [true, false].map(WeatherAction.permissionAnswered)
        return visits + (state.isAsking ? answers : [])
      },
      invariant: { state in
        let hasAsked = !state.saved.forecasts.keys.isEmpty || !state.locations.keys.isEmpty
        guard permission == .allowed || state.saved.isAllowed == true || !hasAsked else {
          return false
        }
        return [state.forecast.model, state.shown].compactMap(\.self).allSatisfy {
          $0.current.temperature == state.query.name.flatMap(Double.init) && $0.units == state.units
            && state.location?.query == state.query
        }
      },
      outcome: { $0.forecast != .loading || $0.isAsking }, limit: sized(300), maxActions: 10
    ).expectNoFailure()
  }
}
