import Foundation
import Services

/// Whole objects and arrays in one pass. A subscript in a loop would read the text for each key.
extension RawJSON {
  package var isArray: Bool { opening.map { bytes[$0] } == UInt8(ascii: "[") }

  /// The length of the text, in bytes.
  package var size: Int { bytes.count }

  /// The value, if it is a string.
  package var text: String? {
    guard opening.map({ bytes[$0] }) == UInt8(ascii: "\"") else { return nil }
    if bytes.first == 0x22, bytes.last == 0x22, !bytes.contains(0x5C) {
      return String(decoding: bytes[1..<bytes.count - 1], as: UTF8.self)
    }
    return try? JSONDecoder().decode(String.self, from: data)
  }

  package var isNumber: Bool { bytes.first.map { $0 == 0x2D || (0x30...0x39) ~= $0 } ?? false }

  /// A string, or a number in its plainest spelling.
  package var textOrNumber: String? {
    guard isNumber else { return text }
    return Int(description).map { String($0) } ?? (try? decode(TextOrNumber.self, from: "").text)
  }

  /// Makes an array, on one line.
  package init(elements: [RawJSON]) {
    self.init(
      valid: Self.joined(elements.map(\.bytes), between: "[", and: "]"))
  }

  /// An object's members or, with empty keys, an array's elements.
  package var members: [(key: String, value: RawJSON)] {
    items.map { (key(of: $0), RawJSON(valid: bytes[$0.value])) }
  }

  /// An object's members. Of two with one key, the first counts.
  package var valuesByKey: [String: RawJSON] {
    isObject ? Dictionary(members) { first, _ in first } : [:]
  }

  /// Makes an object, on one line.
  package init(members: [(key: String, value: RawJSON)]) {
    let texts = members.map(Self.member)
    self.init(valid: Self.joined(texts, between: "{", and: "}"))
  }

  private static func joined(_ parts: [[UInt8]], between open: String, and close: String) -> [UInt8]
  {
    var bytes = Array(open.utf8)
    bytes += parts.joined(separator: ", ".utf8)
    return bytes + close.utf8
  }

  /// This object, with the members of `other` in place of its own or after them.
  package func merging(_ other: RawJSON?) -> RawJSON {
    guard let other else { return self }
    let (own, new) = (Set(keys), other.valuesByKey)
    return RawJSON(
      members: members.map { ($0, new[$0] ?? $1) } + other.members.filter { !own.contains($0.key) })
  }
}
