/// The fields of an object, for a ``DefaultingDecoder``.
struct DefaultingFields<Key: CodingKey>: KeyedDecodingContainerProtocol {
  let saved: KeyedDecodingContainer<Key>
  let defaults: KeyedDecodingContainer<Key>?

  var codingPath: [any CodingKey] { saved.codingPath }
  var allKeys: [Key] { saved.allKeys }

  func contains(_ key: Key) -> Bool { saved.contains(key) }
  func decodeNil(forKey key: Key) throws -> Bool { try saved.decodeNil(forKey: key) }

  func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
    try decoder(for: key).decode(type)
  }

  func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key) throws
    -> KeyedDecodingContainer<Nested>
  { try decoder(for: key).container(keyedBy: type) }

  func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
    try decoder(for: key).unkeyedContainer()
  }

  func superDecoder(forKey key: Key) throws -> any Decoder { try decoder(for: key) }

  func superDecoder() throws -> any Decoder {
    DefaultingDecoder(saved: try saved.superDecoder(), defaults: try? defaults?.superDecoder())
  }

  private func decoder(for key: Key) throws -> DefaultingDecoder {
    let fallback = defaults?.contains(key) == true ? try defaults?.superDecoder(forKey: key) : nil
    guard let source = saved.contains(key) ? try saved.superDecoder(forKey: key) : fallback else {
      throw DecodingError.keyNotFound(key, .init(codingPath: codingPath, debugDescription: ""))
    }
    return DefaultingDecoder(saved: source, defaults: fallback)
  }
}

/// The elements of an array, for a ``DefaultingDecoder``. Each takes its defaults from the element
/// at its position, or from the last one if the defaults have fewer.
struct DefaultingElements: UnkeyedDecodingContainer {
  var saved: any UnkeyedDecodingContainer
  var defaults: (any UnkeyedDecodingContainer)?
  var latestDefault: (any Decoder)?

  var codingPath: [any CodingKey] { saved.codingPath }
  var count: Int? { saved.count }
  var isAtEnd: Bool { saved.isAtEnd }
  var currentIndex: Int { saved.currentIndex }

  mutating func decodeNil() throws -> Bool { try saved.decodeNil() }

  mutating func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    // An element that fails must stay the next one, since the caller may try another type.
    var advanced = self
    let value = try advanced.next().decode(type)
    self = advanced
    return value
  }

  mutating func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type) throws
    -> KeyedDecodingContainer<Nested>
  { try next().container(keyedBy: type) }

  mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer {
    try next().unkeyedContainer()
  }

  mutating func superDecoder() throws -> any Decoder { try next() }

  private mutating func next() throws -> DefaultingDecoder {
    while defaults?.isAtEnd == false, defaults?.currentIndex ?? 0 <= saved.currentIndex {
      latestDefault = try defaults?.superDecoder()
    }
    return DefaultingDecoder(saved: try saved.superDecoder(), defaults: latestDefault)
  }
}
