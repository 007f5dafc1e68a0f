import Core
import CoreQuery
import Foundation
import Services
import Store

/// Finds the place that was asked for, once that is permitted.
public struct LocationMW: Middleware {
  private let service: any LocationService
  private let now: @Sendable () -> Date

  /// Creates the middleware for a service and a source of the time.
  public init(service: any LocationService, now: @escaping @Sendable () -> Date) {
    self.service = service
    self.now = now
  }

  public func didStart(state: WeatherState) -> Box<WeatherAction> {
    let locations = QueryMiddleware<WeatherAction, PlaceQuery, Location>(
      cache: \.locations, action: WeatherAction.locations, staleAfter: .seconds(5 * 60),
      retryAfter: [],
      wanted: { state in objection(to: state) == nil ? state.wantedPlace.map { [$0] } ?? [] : [] },
      fetch: locate)
    let objections = AnyMiddleware<WeatherAction>.onChange(of: objection) { _, new in
      new.map { .send($0) } ?? .zero
    }
    return locations.didStart(state: state) + objections.didStart(state: state)
  }

  /// Why the place that is wanted may not be sent out.
  private func objection(to state: WeatherState) -> WeatherAction? {
    guard state.wantedPlace != nil else { return nil }
    return switch (service.permission, state.saved.isAllowed) {
    case (.denied, _):
      .failed(ModelError(nil, "Locations are turned off. Allow them in the settings."))
    case (.notAsked, nil):
      .permissionNeeded
    case (.notAsked, false?):
      .failed(ModelError(nil, "Sending locations was refused. Locate again to allow it."))
    case (.notAsked, true?), (.allowed, _):
      nil
    }
  }

  private func locate(_ query: PlaceQuery) async throws -> Location {
    if let point = query.coordinates {
      // Only a user has both, and their city may have been edited since the point was set.
      let name = query.name.map { "address.geo \(point.text) (listed as \($0))" } ?? point.text
      return Location(query: query, place: Place(name: name, coordinates: point), time: now())
    }
    let name = query.name ?? ""
    let dto = try await service.places(named: name).decode(PlacesDTO.self, from: "The places")
    let places = dto.results?.compactMap(Place.init).prefix(5) ?? []
    guard let best = places.first else {
      throw ModelError(.notFound, "No place is called \"\(name)\". Check it, or try a nearby city.")
    }
    return Location(query: query, place: best, others: Array(places.dropFirst()), time: now())
  }
}
