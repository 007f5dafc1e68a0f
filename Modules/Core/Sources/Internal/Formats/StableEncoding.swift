import Foundation

// File formats depend on these, so they must give the same result in every run and every release.

extension JSONEncoder {
  /// An encoder that writes one line, with sorted keys. JSON has no number for NaN or infinity, so
  /// they become strings that ordinary text is unlikely to hold.
  package static var stable: JSONEncoder {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    encoder.nonConformingFloatEncodingStrategy = .convertToString(
      positiveInfinity: "<infinity>", negativeInfinity: "<-infinity>", nan: "<nan>")
    encoder.userInfo.set(.hidesSecrets)
    return encoder
  }
}

extension JSONDecoder {
  /// A decoder for what the stable encoder writes.
  package static var stable: JSONDecoder {
    let decoder = JSONDecoder()
    decoder.nonConformingFloatDecodingStrategy = .convertFromString(
      positiveInfinity: "<infinity>", negativeInfinity: "<-infinity>", nan: "<nan>")
    return decoder
  }
}

extension String {
  /// The 64-bit FNV-1a hash of the text, in hexadecimal.
  package var stableHash: String {
    let hash = utf8.reduce(0xCBF2_9CE4_8422_2325 as UInt64) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
    return String(hash, radix: 16)
  }
}
