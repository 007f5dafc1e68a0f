import Foundation

/// A record as a caller decodes it. The source needs its id, to find duplicates and loops.
public protocol SourceRecord: Decodable, Sendable {
  /// The record's id, if it has one.
  var id: TextOrNumber? { get }
}

/// A value that sources write either way, such as an id: `7` and `"7"` are equal.
public struct TextOrNumber: Decodable, Hashable, Sendable {
  /// The value as text.
  public let text: String
  /// Whether it was written without quotes.
  public let isNumber: Bool

  public init(from decoder: any Decoder) throws {
    let value = try decoder.singleValueContainer()
    if let number = try? value.decode(Int.self) {
      (text, isNumber) = (String(number), true)
    } else if let string = try? value.decode(String.self) {
      (text, isNumber) = (string, false)
    } else if let number = try? value.decode(Decimal.self) {
      (text, isNumber) = (number.description, true)
    } else {
      throw DecodingError.dataCorruptedError(
        in: value, debugDescription: "must be a number or text")
    }
  }

  public static func == (left: Self, right: Self) -> Bool { left.text == right.text }

  public func hash(into hasher: inout Hasher) { hasher.combine(text) }
}
