import Core
import Foundation
import Services
import Store

/// Fetches the forecast, once the place has been found.
public struct WeatherMW: Middleware {
  private let service: any WeatherService
  private let now: @Sendable () -> Date

  /// Creates the middleware for a service and a source of the time.
  public init(service: any WeatherService, now: @escaping @Sendable () -> Date) {
    self.service = service
    self.now = now
  }

  public func didReduce(state: WeatherState, action: WeatherAction) -> Box<WeatherAction> {
    switch action {
    case .requested, .locateRequested, .located:
      // While a new place is being found, the last one's forecast must not arrive.
      guard let location = state.location else { return .cancel(id: "forecast") }
      return Box.throwTask { dispatcher in
        dispatcher(.forecastLoaded(try await forecast(for: location, in: state.units)))
      } catchError: { dispatcher, error in
        dispatcher(.failed(ModelError(error)))
      }
      .cancellable(id: "forecast")
    default:
      return .zero
    }
  }

  private func forecast(for location: Location, in units: Units) async throws -> Forecast {
    let point = location.place.coordinates
    let reply = try await service.forecast(
      latitude: point.latitude, longitude: point.longitude, isImperial: units == .imperial)
    let dto = try reply.decode(ForecastDTO.self, from: "The forecast")
    guard dto.current != nil || dto.daily != nil || dto.hourly != nil else {
      throw ModelError(nil, "The server's reply holds no forecast. Check its address.")
    }
    var forecast = Forecast(location: location, units: units, time: now())
    forecast.current = dto.current?.reading ?? Reading()
    forecast.daily = dto.daily?.readings(upTo: 5) ?? []
    forecast.hourly = dto.hourly?.readings(upTo: 24) ?? []
    return forecast
  }
}
