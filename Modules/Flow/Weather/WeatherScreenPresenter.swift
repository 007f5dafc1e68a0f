import Core
import Foundation
import Store

/// Presents one user's weather, from the app's store and a small one of its own.
package struct WeatherScreenPresenter: Sendable {
  /// What to show. It changes when either store does.
  package let model: Derived<WeatherScreenModel>
  let screen: Store<WeatherScreenAction> = Store(initState: WeatherScreenState())

  private let app: Store<MainAction>
  private let query: PlaceQuery
  private let now: @Sendable () -> Date

  package init(user: UserModel, store: Store<MainAction>, now: @escaping @Sendable () -> Date) {
    app = store
    query = PlaceQuery(user: user)
    self.now = now
    model = app.derive(\.weather).combined(with: screen.derive(\.self)) {
      WeatherScreenModel(user: user, weather: $0, screen: $1)
    }
  }

  /// Asks for the user's weather. Call it when the screen opens.
  package func open() { request(in: app.state.weather.units) }

  /// Does what is asked, unless its control is disabled.
  package func handle(_ intent: WeatherIntent) {
    let model = model.value
    guard model.enabled.contains(intent) else { return }
    switch intent {
    case .nextTab: screen.dispatch(action: .tabAdvanced)
    case .previousDay: screen.dispatch(action: .dayChosen(model.day - 1))
    case .nextDay: screen.dispatch(action: .dayChosen(model.day + 1))
    case .reload: open()
    case .switchUnits: request(in: app.state.weather.units == .metric ? .imperial : .metric)
    case .locate: app.dispatch(action: .weather(.locateRequested(at: now())))
    case .allow: app.dispatch(action: .weather(.permissionAnswered(isAllowed: true)))
    case .deny: app.dispatch(action: .weather(.permissionAnswered(isAllowed: false)))
    }
  }

  private func request(in units: Units) {
    app.dispatch(action: .weather(.requested(query, units, at: now())))
  }
}
