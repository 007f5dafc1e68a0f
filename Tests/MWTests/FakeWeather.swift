import CoreTesting
import Foundation
import Services

/// A world in which the place called "7" lies at latitude 7, where it is 7 degrees.
///
/// Each call waits at the gate. A failure's message is the name of its place.
struct FakeWeather: LocationService, WeatherService {
  var permission = LocationPermission.allowed
  var gate = Gate()

  func places(named name: String) async throws -> RawJSON {
    try await reply("find", name, #"{"results": [{"name": "\#(name)", "latitude": \#(name)}]}"#)
  }

  func forecast(latitude: Double, longitude: Double, isImperial: Bool) async throws -> RawJSON {
    try await reply(
      "forecast", "\(Int(latitude))", #"{"current": {"temperature_2m": \#(latitude)}}"#)
  }

  private func reply(_ call: String, _ place: String, _ json: String) async throws -> RawJSON {
    do { try await gate.wait("\(call) \(place)") } catch { throw ServiceError(.notFound, place) }
    return try RawJSON(Data(json.utf8), from: "fake")
  }
}
