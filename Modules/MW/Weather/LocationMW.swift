import Core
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

  public func didReduce(state: WeatherState, action: WeatherAction) -> Box<WeatherAction> {
    guard state.forecast == .loading, state.location == nil else { return .zero }
    switch action {
    case .requested, .locateRequested, .permissionAnswered:
      return locateIfPermitted(state).cancellable(id: "location")
    case .restored where state.needsPermission:
      // An earlier run may have had the answer.
      return locateIfPermitted(state).cancellable(id: "location")
    default:
      return .zero
    }
  }

  private func locateIfPermitted(_ state: WeatherState) -> Box<WeatherAction> {
    switch (service.permission, state.saved.isAllowed) {
    case _ where state.query == PlaceQuery():
      .send(.failed(ModelError(.notFound, "This user has no location. Give them a city.")))
    case (.denied, _):
      .send(.failed(ModelError(nil, "Locations are turned off. Allow them in the settings.")))
    case (.notAsked, nil):
      .send(.permissionNeeded)
    case (.notAsked, false?):
      .send(.failed(ModelError(nil, "Sending locations was refused. Locate again to allow it.")))
    case (.notAsked, true?), (.allowed, _):
      Box.throwTask { dispatcher in
        dispatcher(.located(try await locate(state.query)))
      } catchError: { dispatcher, error in
        dispatcher(.failed(ModelError(error)))
      }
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
