import Foundation

/// What is known of a place before it is located.
public struct PlaceQuery: Hashable, Codable, Sendable {
  /// The name, which is looked up unless there are coordinates.
  public let name: String?
  /// The point, if it is known already.
  public let coordinates: Coordinates?

  /// Creates a query. A blank name is none.
  public init(name: String? = nil, coordinates: Coordinates? = nil) {
    let name = name?.trimmingCharacters(in: .whitespacesAndNewlines)
    self.name = name == "" ? nil : name
    self.coordinates = coordinates
  }

  /// Where a user is: at their address's coordinates, or else in their city.
  public init(user: UserModel) { self.init(name: user.city, coordinates: user.coordinates) }

  /// Names are the same whatever their case.
  public static func == (left: Self, right: Self) -> Bool {
    left.coordinates == right.coordinates && left.name?.lowercased() == right.name?.lowercased()
  }

  public func hash(into hasher: inout Hasher) {
    hasher.combine(coordinates)
    hasher.combine(name?.lowercased())
  }
}

/// A point with a name.
public struct Place: Equatable, Codable, Sendable {
  /// What people call it, with its region and country where they are known.
  public let name: String
  /// Where it is.
  public let coordinates: Coordinates

  package init(name: String, coordinates: Coordinates) {
    self.name = name
    self.coordinates = coordinates
  }
}

/// The answer to a query.
public struct Location: Equatable, Codable, Sendable {
  /// What was asked.
  public let query: PlaceQuery
  /// The best match.
  public let place: Place
  /// The other matches, best first.
  public let others: [Place]
  /// When it was found.
  public let time: Date

  package init(query: PlaceQuery, place: Place, others: [Place] = [], time: Date) {
    self.query = query
    self.place = place
    self.others = others
    self.time = time
  }
}

extension Coordinates {
  /// The point as `LAT,LON`.
  package var text: String { "\(latitude),\(longitude)" }
}
