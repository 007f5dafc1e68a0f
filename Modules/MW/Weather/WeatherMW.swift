import Core
import CoreQuery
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

  public func didStart(state: WeatherState) -> Box<WeatherAction> {
    // The service makes its own retries.
    QueryMiddleware<WeatherAction, ForecastQuery, Forecast>(
      cache: \.saved.forecasts, action: WeatherAction.forecasts, keepBytes: 150_000, retryAfter: [],
      wanted: { state in state.wantedForecast.map { [$0] } ?? [] }, fetch: forecast
    ).didStart(state: state)
  }

  private func forecast(for query: ForecastQuery) async throws -> Forecast {
    let point = query.location.place.coordinates
    let reply = try await service.forecast(
      latitude: point.latitude, longitude: point.longitude, isImperial: query.units == .imperial)
    let dto = try reply.decode(ForecastDTO.self, from: "The forecast")
    guard dto.current != nil || dto.daily != nil || dto.hourly != nil else {
      throw ModelError(nil, "The server's reply holds no forecast. Check its address.")
    }
    var forecast = Forecast(units: query.units, time: now())
    forecast.current = dto.current?.reading ?? Reading()
    forecast.daily = dto.daily?.readings(upTo: 5) ?? []
    forecast.hourly = dto.hourly?.readings(upTo: 24) ?? []
    return forecast
  }
}
