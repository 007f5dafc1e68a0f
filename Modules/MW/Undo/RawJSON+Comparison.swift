import Foundation
import Services

extension RawJSON {
  /// The record's id, if it has one.
  var id: String? { try? self["id"]?.decode(TextOrNumber.self, from: "id").text }

  /// The keys, the id aside, under which two records hold different values. A server may spell
  /// and order them anew, and keeps a cleared field as null.
  func keys(differingFrom other: RawJSON) -> [String] {
    Set(keys + other.keys).subtracting(["id"]).sorted().filter {
      (self[$0] ?? .null).canonical != (other[$0] ?? .null).canonical
    }
  }

  private var canonical: Data {
    let canonical = try? JSONSerialization.data(
      withJSONObject: JSONSerialization.jsonObject(with: data, options: .fragmentsAllowed),
      options: [.fragmentsAllowed, .sortedKeys])
    return canonical ?? data
  }
}
