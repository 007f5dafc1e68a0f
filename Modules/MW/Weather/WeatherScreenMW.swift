import Core
import Foundation
import Store

/// Asks for a user's weather when their screen opens, and again as its controls say.
package struct WeatherScreenMW: Middleware {
  package typealias State = WithShared<WeatherScreen, WeatherState>

  /// The app's part: it passes on to the weather what a screen has asked.
  package static let relay: AnyMiddleware<MainAction> = AnyMiddleware { _, action in
    if case .forecast(_, .asked(let request)) = action { .send(.weather(request)) } else { .zero }
  }

  private let now: @Sendable () -> Date

  package init(now: @escaping @Sendable () -> Date) { self.now = now }

  package func didStart(state: State) -> Box<WeatherScreenAction> {
    request(state, in: state.shared.units)
  }

  package func run(state: State, action: WeatherScreenAction) -> Box<WeatherScreenAction> {
    guard state.allows(action) else { return .zero }
    return switch action {
    case .reload: request(state, in: state.shared.units)
    case .switchUnits: request(state, in: state.shared.units == .metric ? .imperial : .metric)
    case .locate: .send(.asked(.locateRequested(at: now())))
    case .allow, .deny: .send(.asked(.permissionAnswered(isAllowed: action == .allow)))
    default: .zero
    }
  }

  private func request(_ state: State, in units: Units) -> Box<WeatherScreenAction> {
    .send(.asked(.requested(PlaceQuery(user: state.user), units, at: now())))
  }
}
