import Core
import Foundation

/// A UUID inside a state. All compare as equal, so that two runs of a test that did the same end in
/// equal states. Compare `uuid` to tell them apart.
struct RandomID: StateValue, Codable {
  let uuid: UUID

  init() { uuid = UUID() }
  init(from decoder: any Decoder) throws {
    uuid = try decoder.singleValueContainer().decode(UUID.self)
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    try container.encode(uuid)
  }

  static func == (left: Self, right: Self) -> Bool { true }
}
