import Foundation

/// A JSON value kept as the text it came in, and edited in place.
///
/// Decoding and encoding again would reorder keys and round numbers. Here an edit replaces only
/// its own bytes, so the rest keeps its values, order, indentation and line endings.
public struct RawJSON: Equatable, Sendable {
  /// Valid JSON, in UTF-8.
  package var bytes: [UInt8]

  /// An object with no members.
  public static let emptyObject: RawJSON = RawJSON(valid: "{}".utf8)
  /// The value `null`.
  public static let null: RawJSON = RawJSON(valid: "null".utf8)

  package init(valid bytes: some Sequence<UInt8>) { self.bytes = Array(bytes) }

  /// Checks that `data` is JSON, and keeps it. An error's message calls it `source`.
  public init(_ data: Data, from source: String) throws {
    struct Anything: Decodable { init(from decoder: any Decoder) {} }
    _ = try data.text(from: source)
    _ = try data.decodeJSON(Anything.self, from: source)
    bytes = Array(data)
  }

  /// Encodes a value.
  public init(encoding value: some Encodable) throws {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    bytes = Array(try encoder.encode(value))
  }

  /// The text, in UTF-8.
  public var data: Data { Data(bytes) }

  /// Whether the value is an object.
  public var isObject: Bool { opening.map { bytes[$0] } == UInt8(ascii: "{") }

  /// Decodes the value. An error's message calls it `source`.
  public func decode<Value: Decodable>(_ type: Value.Type, from source: String) throws -> Value {
    try data.decodeJSON(type, from: source)
  }

  /// An object's keys, in order.
  public var keys: [String] { isObject ? items.map(key) : [] }

  /// An object's member. A new one goes last, and nil removes one. Other values have none.
  public subscript(key: String) -> RawJSON? {
    get {
      guard isObject, let item = items.first(where: { self.key(of: $0) == key }) else { return nil }
      return RawJSON(valid: bytes[item.value])
    }
    set {
      switch (keys.firstIndex(of: key), newValue) {
      case (let position?, let value?):
        self[position] = value
      case (nil, let value?):
        if isObject { insert(RawJSON(valid: Self.member(key, value)), at: .max) }
      case (_, nil):
        while let position = keys.firstIndex(of: key) { remove(at: position) }
      }
    }
  }

  /// Makes a string.
  package init(text: String) {
    let isPlain = text.utf8.allSatisfy { $0 >= 0x20 && $0 != 0x22 && $0 != 0x5C }
    self = isPlain ? RawJSON(valid: "\"\(text)\"".utf8) : (try? RawJSON(encoding: text)) ?? .null
  }

  /// The bytes of `"key": value`.
  package static func member(_ key: String, _ value: RawJSON) -> [UInt8] {
    RawJSON(text: key).bytes + ": ".utf8 + value.bytes
  }

  package func key(of item: Item) -> String {
    let quoted = bytes[item.key]
    guard quoted.contains(UInt8(ascii: "\\")) else {
      return String(decoding: quoted.dropFirst().dropLast(), as: UTF8.self)
    }
    return (try? JSONDecoder().decode(String.self, from: Data(quoted))) ?? ""
  }
}

/// Its coded form is a string that holds the text, so that it survives byte for byte.
extension RawJSON: Codable, CustomStringConvertible {
  public var description: String { String(decoding: bytes, as: UTF8.self) }

  public init(from decoder: any Decoder) throws {
    try self.init(Data(String(from: decoder).utf8), from: "A saved record")
  }

  public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}
