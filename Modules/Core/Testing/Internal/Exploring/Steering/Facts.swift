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

  private struct Part: Hashable {
    let place: Int
    let type: ObjectIdentifier
    let bytes: [UInt8]
  }

  private static let valuesForAPlace: Int = 8
  private static let depthLimit: Int = 10

  private var numbers: [Fact: Int] = [:]
  /// Reflection is slow, and most of a state does not change. Each value is kept, so that the
  /// addresses in its bytes are not given to another.
  private var known: [Part: (value: Any, facts: [Int])] = [:]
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

  /// The facts of a value and its parts. Of a list inside a list, only one element is looked at.
  func numbers(in value: Any, at place: Int, depth: Int = 0, elements: Int = 4) -> [Int] {
    func key<Value>(_ value: Value) -> Part {
      withUnsafeBytes(of: value) {
        Part(place: place, type: ObjectIdentifier(Value.self), bytes: Array($0))
      }
    }
    let part = _openExistential(value, do: key)
    if let known = known[part] { return known.facts }
    var facts: [Int] = []
    let own = open(value, elements: elements) { value, position, isElement in
      guard depth < Self.depthLimit else { return }
      facts += numbers(
        in: value, at: Self.mix(place, position), depth: depth + 1,
        elements: isElement ? 1 : elements)
    }
    if let own { facts.append(number(of: own, at: place)) }
    if known.count == 5_000 { known.removeAll(keepingCapacity: true) }
    known[part] = (value, facts)
    return facts
  }

  static func mix(_ first: Int, _ second: Int) -> Int {
    (first &* 1_000_003) ^ (second &+ first >> 7)
  }

  /// Hands over each part with a number for its position, and returns what the value itself says.
  private func open(_ value: Any, elements: Int, adding add: (Any, Int, _ isElement: Bool) -> Void)
    -> Int?
  {
    let type = type(of: value)
    if type == Bool.self || type == Int.self || type == String.self {
      return (value as? any Hashable)?.hashValue
    }
    let reflection = Reflection((value as? any Summarized)?.summary ?? value)
    let parts = reflection.parts
    switch reflection.kind {
    case .struct where !parts.isEmpty, .tuple:
      for (index, part) in parts.enumerated() { add(part.value, index, false) }
      return nil
    case .optional:
      if let part = parts.first { add(part.value, 0, false) }
      return parts.count
    case .enum:
      guard let part = parts.first else { return "\(reflection.value)".hashValue }
      add(part.value, part.label.hashValue, false)
      return part.label.hashValue
    case .collection:
      // What is added or changed is mostly at the end.
      for (index, part) in parts.suffix(elements).reversed().enumerated() {
        add(part.value, index, true)
      }
      return parts.count
    case .set, .dictionary:
      let entries = parts.count > elements ? [] : reflection.sortedEntries(keyText: render)
      for (index, entry) in entries.enumerated() { add(entry.value, index, true) }
      return parts.count
    case .class:
      // Its address says nothing.
      return nil
    default:
      return (reflection.value as? any Hashable)?.hashValue
    }
  }
}
