/// A decoder that takes a missing field from the same place in a second document.
///
/// It steps in only where decoding would throw. `contains`, `allKeys` and `decodeIfPresent` see the
/// saved document alone, so nil stays nil and a deleted key stays deleted.
struct DefaultingDecoder: Decoder {
  let saved: any Decoder
  let defaults: (any Decoder)?
  /// Whether to refuse an object that has none of the fields, and so is probably something else.
  var needsKnownKey: Bool = false

  var codingPath: [any CodingKey] { saved.codingPath }
  var userInfo: [CodingUserInfoKey: Any] { saved.userInfo }

  /// Decodes plainly first, since `JSONDecoder` has its own way with types such as `URL`.
  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    do {
      return try saved.singleValueContainer().decode(type)
    } catch DecodingError.keyNotFound where defaults != nil {
      return try Value(from: self)
    }
  }

  func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
    let fields = try saved.container(keyedBy: type)
    if needsKnownKey, fields.allKeys.isEmpty {
      throw DecodingError.dataCorrupted(
        .init(codingPath: codingPath, debugDescription: "It has none of the expected fields."))
    }
    return KeyedDecodingContainer(
      DefaultingFields(saved: fields, defaults: try? defaults?.container(keyedBy: type)))
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
    DefaultingElements(
      saved: try saved.unkeyedContainer(), defaults: try? defaults?.unkeyedContainer())
  }

  func singleValueContainer() -> any SingleValueDecodingContainer { self }
}

extension DefaultingDecoder: SingleValueDecodingContainer {
  func decodeNil() -> Bool { (try? saved.singleValueContainer().decodeNil()) == true }
}
