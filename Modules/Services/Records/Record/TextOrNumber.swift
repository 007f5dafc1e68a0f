import Foundation

/// A value that sources write either way, such as an id: `7` or `"7"`.
package struct TextOrNumber: Decodable, Sendable {
  package let text: String

  package init(from decoder: any Decoder) throws {
    let value = try decoder.singleValueContainer()
    if let number = try? value.decode(Int.self) {
      text = String(number)
    } else if let string = try? value.decode(String.self) {
      text = string
    } else if let number = try? value.decode(Decimal.self) {
      text = number.description
    } else {
      throw DecodingError.dataCorruptedError(
        in: value, debugDescription: "must be a number or text")
    }
  }
}
