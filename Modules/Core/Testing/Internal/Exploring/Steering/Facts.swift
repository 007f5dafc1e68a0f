import Core

/// Breaks values into small facts, such as "`cart.step` is `.review`", and numbers them in the order
/// in which they are met.
///
/// A text field or a counter would be new at each action, so one place yields only a few facts, and
/// all its later values count as one more. Large values are looked at only in part.
final class Facts {
  private struct Fact: Hashable {
    let place: Int
    let value: Int?
  }

  private static let valuesForAPlace: Int = 8
  private static let elementLimit: Int = 4
  private static let partLimit: Int = 400

  private var numbers: [Fact: Int] = [:]
  private var valueCounts: [Int: Int] = [:]

  var count: Int { numbers.count }

  /// Places and values are hashes. They differ between processes, and the numbers do not.
  func number(of value: Int, at place: Int, limit: Int = valuesForAPlace) -> Int {
    if let number = numbers[Fact(place: place, value: value)] { return number }
    valueCounts[place, default: 0] += 1
    let fact = Fact(place: place, value: valueCounts[place, default: 0] > limit ? nil : value)
    if numbers[fact] == nil { numbers[fact] = numbers.count }
    return numbers[fact, default: 0]
  }

  /// The facts of a value's parts, from the outside in.
  func numbers(in value: Any, at place: Int) -> [Int] {
    var (parts, facts, index) = ([(value: value, place: place)], [Int](), 0)
    while index < min(parts.count, Self.partLimit) {
      let (value, place) = parts[index]
      index += 1
      if let own = open(value, adding: { parts.append(($0, Self.mix(place, $1))) }) {
        facts.append(number(of: own, at: place))
      }
    }
    return facts
  }

  static func mix(_ first: Int, _ second: Int) -> Int { (first &* 1_000_003) ^ (second &+ first >> 7) }

  /// Hands over each part with a number for its position, and returns what the value itself says.
  private func open(_ value: Any, adding add: (Any, Int) -> Void) -> Int? {
    let type = type(of: value)
    if type == Bool.self || type == Int.self || type == String.self {
      return (value as? any Hashable)?.hashValue
    }
    let reflection = Reflection((value as? any Summarized)?.summary ?? value)
    let parts = reflection.parts
    switch reflection.kind {
    case .struct where !parts.isEmpty, .tuple:
      for (index, part) in parts.enumerated() { add(part.value, index) }
      return nil
    case .optional:
      if let part = parts.first { add(part.value, 0) }
      return parts.count
    case .enum:
      guard let part = parts.first else { return "\(reflection.value)".hashValue }
      add(part.value, part.label.hashValue)
      return part.label.hashValue
    case .collection:
      // What is added or changed is mostly at the end.
      for (index, part) in parts.suffix(Self.elementLimit).reversed().enumerated() {
        add(part.value, index)
      }
      return parts.count
    case .set, .dictionary:
      let entries = parts.count > Self.elementLimit ? [] : reflection.sortedEntries(keyText: render)
      for (index, entry) in entries.enumerated() { add(entry.value, index) }
      return parts.count
    case .class:
      // Its address says nothing.
      return nil
    default:
      return (reflection.value as? any Hashable)?.hashValue
    }
  }
}
