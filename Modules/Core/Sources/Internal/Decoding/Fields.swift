/// One level of a Codable value: its fields by their coding keys, each still a value of its own type.
///
/// It is what a value encodes into, and can be decoded from again. Defaults and merging use it to
/// take a value apart and put it together, with no bytes in between.
final class Fields: Encoder, Decoder {
  /// The key of the one value that a wrapper encodes.
  static let wrapped: String = ""

  var values: [String: Any] = [:]
  fileprivate var isList: Bool = false

  var codingPath: [any CodingKey] { [] }
  var userInfo: [CodingUserInfoKey: Any] { [:] }

  /// Nil for a value that has no fields: a number, a text, a list.
  static func of(_ value: Any) -> Fields? {
    if let nested = value as? Fields { return nested }
    let fields = Fields()
    guard let value = value as? any Encodable, !isPlainValue(type(of: value)),
      (try? value.encode(to: fields)) != nil, !fields.isList
    else { return nil }
    return fields
  }

  /// The value at a key, inside any wrappers.
  subscript(key: String) -> Any? { values[key] ?? values[Self.wrapped].flatMap(Self.of)?[key] }

  func container<Key>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
    KeyedEncodingContainer(Keyed(fields: self))
  }

  func unkeyedContainer() -> any UnkeyedEncodingContainer {
    isList = true
    return List(fields: self)
  }

  func singleValueContainer() -> any SingleValueEncodingContainer { self }

  func container<Key>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
    KeyedDecodingContainer(Keyed(fields: self))
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer { throw Mismatch() }
  func singleValueContainer() throws -> any SingleValueDecodingContainer { self }

  fileprivate struct Mismatch: Error {}

  fileprivate func value<Value>(at key: String) throws -> Value {
    guard let value = values[key].flatMap({ $0 as? Value }) else { throw Mismatch() }
    return value
  }

  fileprivate func nest(at key: String) -> Fields {
    let nested = Fields()
    values[key] = nested
    return nested
  }
}

extension Fields: SingleValueEncodingContainer, SingleValueDecodingContainer {
  func encodeNil() {}
  func encode(_ value: some Encodable) { values[Self.wrapped] = value }
  func decodeNil() -> Bool { values.isEmpty }
  func decode<Value: Decodable>(_: Value.Type) throws -> Value { try value(at: Self.wrapped) }
}

private struct Keyed<Key: CodingKey>: KeyedEncodingContainerProtocol, KeyedDecodingContainerProtocol
{
  let fields: Fields
  var codingPath: [any CodingKey] { [] }

  func encodeNil(forKey key: Key) {}
  func encode(_ value: some Encodable, forKey key: Key) { fields.values[key.stringValue] = value }
  func superEncoder() -> any Encoder { fields.nest(at: "super") }
  func superEncoder(forKey key: Key) -> any Encoder { fields.nest(at: key.stringValue) }
  func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer {
    fields.unkeyedContainer()
  }
  func nestedContainer<Nested>(keyedBy type: Nested.Type, forKey key: Key)
    -> KeyedEncodingContainer<Nested>
  {
    superEncoder(forKey: key).container(keyedBy: type)
  }

  var allKeys: [Key] { fields.values.keys.compactMap { Key(stringValue: $0) } }
  func contains(_ key: Key) -> Bool { fields.values[key.stringValue] != nil }
  func decodeNil(forKey key: Key) -> Bool {
    fields.values[key.stringValue].map {
      Reflection($0).kind == .optional && Reflection($0).parts.isEmpty
    } ?? true
  }
  func decode<Value: Decodable>(_: Value.Type, forKey key: Key) throws -> Value {
    try fields.value(at: key.stringValue)
  }
  func superDecoder() throws -> any Decoder { try fields.value(at: "super") as Fields }
  func superDecoder(forKey key: Key) throws -> any Decoder {
    try fields.value(at: key.stringValue) as Fields
  }
  func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
    throw Fields.Mismatch()
  }
  func nestedContainer<Nested>(keyedBy type: Nested.Type, forKey key: Key) throws
    -> KeyedDecodingContainer<Nested>
  {
    try superDecoder(forKey: key).container(keyedBy: type)
  }
}

/// A list has no fields, so it keeps nothing.
private struct List: UnkeyedEncodingContainer {
  let fields: Fields
  var codingPath: [any CodingKey] { [] }
  var count: Int { 0 }

  func encodeNil() {}
  func encode(_ value: some Encodable) {}
  func superEncoder() -> any Encoder { fields }
  func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer { self }
  func nestedContainer<Nested>(keyedBy type: Nested.Type) -> KeyedEncodingContainer<Nested> {
    superEncoder().container(keyedBy: type)
  }
}
