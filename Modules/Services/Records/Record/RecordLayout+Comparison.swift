import Foundation
import Services

extension RecordLayout {
  /// The paths at which two records hold different values, aside from the id and what only the
  /// source writes. An array is one value.
  package func paths(differing one: RawJSON, _ other: RawJSON) -> [[String]] {
    guard one != other else { return [] }
    let idPaths = [one, other].compactMap { idSlot(of: $0)?.path }
    return Self.paths(differing: one, other, under: []).filter {
      !idPaths.contains($0) && !readOnlyKeys.contains($0.first ?? "")
    }
  }

  /// Whether two records, or absences of one, say the same.
  package func isSame(_ one: RawJSON?, _ other: RawJSON?) -> Bool {
    guard let one, let other else { return one == other }
    return paths(differing: one, other).isEmpty
  }

  private static func paths(differing one: RawJSON, _ other: RawJSON, under path: [String])
    -> [[String]]
  {
    guard one != other else { return [] }
    guard [one, other].allSatisfy({ $0.isObject || $0 == .null }), path.count <= 8 else {
      return one.canonical == other.canonical ? [] : [path]
    }
    let (own, others) = (one.valuesByKey, other.valuesByKey)
    return Set(own.keys).union(others.keys).sorted().flatMap {
      paths(differing: own[$0] ?? .null, others[$0] ?? .null, under: path + [$0])
    }
  }
}

extension RawJSON {
  /// Whether two records say the same at a path. A server may spell and order values anew, and
  /// keeps a cleared field as null.
  package func agrees(with other: RawJSON, at path: [String]) -> Bool {
    let (one, other) = (value(at: path) ?? .null, other.value(at: path) ?? .null)
    return one == other || one.canonical == other.canonical
  }

  /// Whether the value at a path is absent, null or empty.
  package func isBlank(at path: [String]) -> Bool {
    guard let value = value(at: path), value != .null else { return true }
    return value.text?.isEmpty ?? ((value.isArray || value.isObject) && value.members.isEmpty)
  }

  package func isFlag(at path: [String]) -> Bool { value(at: path)?.reading?.kind == .flag }

  /// Puts back what `earlier` has at a path, and takes away objects that were made only for it.
  package mutating func restore(_ path: [String], from earlier: RawJSON) {
    set(earlier.value(at: path), at: path)
    let parent = Array(path.dropLast())
    if !parent.isEmpty, isBlank(at: parent), earlier.value(at: parent)?.isObject != true {
      restore(parent, from: earlier)
    }
  }

  fileprivate var canonical: Data {
    if let text { return Data("\"\(text)".utf8) }
    // The digits of a whole number may be more than any other type keeps.
    if bytes.allSatisfy(\.isDigit) { return data }
    let canonical = try? JSONSerialization.data(
      withJSONObject: JSONSerialization.jsonObject(with: data, options: .fragmentsAllowed),
      options: [.fragmentsAllowed, .sortedKeys])
    return canonical ?? data
  }
}
