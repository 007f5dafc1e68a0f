/// Finds where a place is: by a geocoding server, or by a device's GPS.
public protocol LocationService: Sendable {
  /// Whether locations may be used. It is read under the store's lock, so it must not wait.
  var permission: LocationPermission { get }

  /// Returns the matches, best first, as `{"results": [{"name", "latitude", "longitude"}]}`.
  func places(named name: String) async throws -> RawJSON
}

/// What the person at the device has said about the use of locations.
@nonexhaustive
public enum LocationPermission: Sendable {
  /// Nothing that the service knows of, so the app asks.
  case notAsked
  /// They have refused, and the app cannot change that.
  case denied
  /// They have agreed.
  case allowed
}
