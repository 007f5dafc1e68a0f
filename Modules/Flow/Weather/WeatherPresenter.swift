import Core
import Foundation
import Store

/// Presents the weather for a command: a spinner, and then the report or the error.
package struct WeatherPresenter {
  private let store: Store<MainAction>
  private let console: Console
  private let pointPrefix: String

  /// `pointPrefix` stands before the point of each other match, so that it can be typed.
  package init(store: Store<MainAction>, console: Console, pointPrefix: String) {
    (self.store, self.console, self.pointPrefix) = (store, console, pointPrefix)
  }

  /// Where the user with this id is.
  package func query(userID id: String) async throws -> PlaceQuery {
    PlaceQuery(
      user: try await console.load(
        \.directory.lookup, in: store, by: .directory(.userRequested(id: id)), saying: "Loading"))
  }

  package func show(_ query: PlaceQuery, in units: Units, showsHours: Bool, at time: Date)
    async throws
  {
    console.spin("Loading")
    store.dispatch(action: .weather(.requested(query, units, at: time)))
    // This also waits for the saved forecasts to be read, and for the new one to be written.
    await store.settled()
    console.spin(nil)

    let weather = store.state.weather
    if let error = weather.storageError { console.tell("warning: \(error)") }
    guard let forecast = weather.shown else {
      guard let error = weather.error else { throw CancellationError() }
      if error.errorCode == .notFound { throw error }
      throw ModelError(nil, "No forecast arrived, and none in \(units) units is saved. \(error)")
    }
    if let error = weather.error { console.tell("warning: \(error)") }
    let report = WeatherReport(
      forecast: forecast, staleAge: weather.staleAge, pointPrefix: pointPrefix)
    console.show(report.lines(style: console.style, showsHours: showsHours))
  }
}
