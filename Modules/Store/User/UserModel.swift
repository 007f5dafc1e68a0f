import Core

/// A person in the directory.
public struct UserModel: Identifiable, Equatable, Codable, Sendable {
  /// The source's id or, unless ``hasID``, a stand-in that tells the user apart in one list.
  public var id: String
  /// Whether the source gave an id. Without one, a user cannot be fetched or changed.
  public var hasID: Bool = true
  /// The full name.
  public var name: String
  /// The age in years.
  public var age: Int?
  /// The account name.
  public var username: String?
  /// The email address.
  public var email: String?
  /// The phone number, as it was written.
  public var phone: String?
  /// The address of a web page.
  public var website: String?
  /// Where the user lives.
  public var city: String?
  /// Where the user's address is.
  public var coordinates: Coordinates?
  /// The record's fields, but for those that stand above under the same name. Nil if none is left.
  package var recordFields: [RecordField]?
  /// The record's id, where an earlier record has it too.
  package var sharedID: String?
  /// The record as the source holds it, if that was asked for. It may hold a password.
  package var recordText: Secret?

  /// Creates a user.
  public init(id: String, name: String, age: Int? = nil) {
    self.id = id
    self.name = name
    self.age = age
  }

  /// A field's value as text, or nil if the user has none.
  public subscript(field: UserField) -> String? {
    switch field {
    case .name: name
    case .age: age.map { String($0) }
    case .username: username
    case .email: email
    case .phone: phone
    case .website: website
    case .city: city
    }
  }
}

/// A point on Earth.
public struct Coordinates: Hashable, Codable, Sendable {
  /// Degrees north of the equator.
  public let latitude: Double
  /// Degrees east of Greenwich.
  public let longitude: Double

  /// Creates a point, or nil if there is no such point.
  public init?(latitude: Double, longitude: Double) {
    guard abs(latitude) <= 90, abs(longitude) <= 180 else { return nil }
    self.latitude = latitude
    self.longitude = longitude
  }
}
