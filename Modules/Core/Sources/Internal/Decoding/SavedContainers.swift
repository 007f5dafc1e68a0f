/// Any key of a JSON object.
struct AnyKey: CodingKey {
  let stringValue: String
  var intValue: Int? { nil }

  init(stringValue: String) { self.stringValue = stringValue }
  init?(intValue: Int) { nil }
  init(_ key: some CodingKey) { stringValue = key.stringValue }
}

/// The fields of an object, for a ``SavedDecoder``.
struct SavedObject<Key: CodingKey>: KeyedDecodingContainerProtocol {
  let saved: KeyedDecodingContainer<AnyKey>
  let decoder: SavedDecoder

  var codingPath: [any CodingKey] { saved.codingPath }
  var allKeys: [Key] { saved.allKeys.compactMap { Key(stringValue: $0.stringValue) } }

  func contains(_ key: Key) -> Bool { saved.contains(AnyKey(key)) }
  func decodeNil(forKey key: Key) throws -> Bool { try saved.decodeNil(forKey: AnyKey(key)) }

  func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
    let key = AnyKey(key)
    if decoder.fillsIn, !saved.contains(key) { return try decoder.defaultValue(for: key) }
    let value =
      isPlainValue(type) || !saved.contains(key)
      ? try saved.decode(type, forKey: key)
      : try decoder.child(saved.superDecoder(forKey: key), key: key.stringValue).decodeWhole(type)
    decoder.didRead(key)
    return value
  }

  /// A secret that was not saved is no secret, where there can be none.
  func decodeIfPresent<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value? {
    guard contains(key), try !decodeNil(forKey: key) else { return nil }
    let value = try decode(type, forKey: key)
    return type == Secret.self && (value as? Secret)?.isMissing == true ? nil : value
  }

  func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key) throws
    -> KeyedDecodingContainer<Nested>
  { try superDecoder(forKey: key).container(keyedBy: type) }

  func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
    try superDecoder(forKey: key).unkeyedContainer()
  }

  func superDecoder(forKey key: Key) throws -> any Decoder { try nested(AnyKey(key)) }
  func superDecoder() throws -> any Decoder { try nested(AnyKey(stringValue: "super")) }

  private func nested(_ key: AnyKey) throws -> SavedDecoder {
    guard decoder.fillsIn || saved.contains(key) else {
      throw DecodingError.keyNotFound(key, .init(codingPath: codingPath, debugDescription: ""))
    }
    decoder.didRead(key)
    let source =
      try saved.contains(key) ? saved.superDecoder(forKey: key) : SavedFile.parse("{}".utf8)
    return decoder.nestedChild(source, key: key.stringValue)
  }
}

/// The elements of an array, for a ``SavedDecoder``.
struct SavedList: UnkeyedDecodingContainer {
  var saved: any UnkeyedDecodingContainer
  let decoder: SavedDecoder

  var codingPath: [any CodingKey] { saved.codingPath }
  var count: Int? { saved.count }
  var isAtEnd: Bool { saved.isAtEnd }
  var currentIndex: Int { saved.currentIndex }

  mutating func decodeNil() throws -> Bool { try saved.decodeNil() }

  mutating func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    if isPlainValue(type) { return try saved.decode(type) }
    // An element that fails must stay the next one, since the caller may try another type.
    var advanced = saved
    let value = try decoder.child(advanced.superDecoder(), key: nil).decodeWhole(type)
    saved = advanced
    return value
  }

  mutating func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type) throws
    -> KeyedDecodingContainer<Nested>
  { try superDecoder().container(keyedBy: type) }

  mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer {
    try superDecoder().unkeyedContainer()
  }

  mutating func superDecoder() throws -> any Decoder {
    decoder.nestedChild(try saved.superDecoder(), key: nil)
  }
}
