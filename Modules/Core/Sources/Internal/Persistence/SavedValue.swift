#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A saved value on its way through the migrations, still as bytes.
struct SavedValue {
  private enum EnvelopeKey: CodingKey { case format, value }

  /// A parsed document, to decode later.
  private struct Document: Decodable {
    let decoder: any Decoder
    var fields: KeyedDecodingContainer<EnvelopeKey>? {
      try? decoder.container(keyedBy: EnvelopeKey.self)
    }

    init(from decoder: any Decoder) {
      self.decoder = decoder
    }
  }

  let data: Data
  /// False for data that the app saved before it adopted ``Persistence``.
  let hasEnvelope: Bool
  /// The initial slice as JSON. It supplies the fields that the data lacks.
  let defaults: Data?

  /// Whether the bytes look like an envelope, even one with a damaged version.
  static func isEnvelope(_ data: Data) -> Bool {
    guard let fields = (try? parse(data))?.fields else { return false }
    return fields.contains(.value) && (try? fields.decode(Int.self, forKey: .format)) != nil
  }

  func decode<Value: Decodable>() throws -> Value {
    let (document, defaults) = try (Self.parse(data), defaults.map(Self.parse)?.decoder)
    if hasEnvelope {
      let fields = try document.decoder.container(keyedBy: EnvelopeKey.self)
      _ = try fields.decodeNil(forKey: .value)  // It throws if there is no value.
      let saved = try fields.superDecoder(forKey: .value)
      return try DefaultingDecoder(saved: saved, defaults: defaults).decode(Value.self)
    }
    let isObject = document.fields != nil
    let bare = DefaultingDecoder(
      saved: document.decoder, defaults: defaults, needsKnownKey: isObject)
    return try isObject ? Value(from: bare) : bare.decode(Value.self)
  }

  private static func parse(_ data: Data) throws -> Document {
    try JSONDecoder.stable.decode(Document.self, from: data)
  }
}
