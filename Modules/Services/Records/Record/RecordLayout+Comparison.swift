import Foundation
import Services

extension RecordLayout {
  /// The keys under which two records hold different values, aside from the id and what only the
  /// source writes. A server may spell and order them anew, and keeps a cleared field as null.
  package func keys(differing one: RawJSON, _ other: RawJSON) -> [String] {
    guard one != other else { return [] }
    let (own, others) = (one.valuesByKey, other.valuesByKey)
    let idKeys = [one, other].compactMap { idSlot(of: $0)?.path }.filter { $0.count == 1 }.joined()
    return Set(own.keys).union(others.keys).subtracting(readOnlyKeys).subtracting(idKeys).sorted()
      .filter {
        own[$0] != others[$0] && (own[$0] ?? .null).canonical != (others[$0] ?? .null).canonical
      }
  }

  /// Whether two records, or absences of one, say the same.
  package func isSame(_ one: RawJSON?, _ other: RawJSON?) -> Bool {
    guard let one, let other else { return one == other }
    return keys(differing: one, other).isEmpty
  }
}

extension RawJSON {
  fileprivate var canonical: Data {
    let canonical = try? JSONSerialization.data(
      withJSONObject: JSONSerialization.jsonObject(with: data, options: .fragmentsAllowed),
      options: [.fragmentsAllowed, .sortedKeys])
    return canonical ?? data
  }
}
