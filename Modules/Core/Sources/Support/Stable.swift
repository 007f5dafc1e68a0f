#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

// File formats rest on these two, so they give the same result in every run and every release.

extension JSONEncoder {
  /// An encoder that writes one line, with sorted keys.
  package static var stable: JSONEncoder {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    return encoder
  }
}

extension String {
  /// The 64-bit FNV-1a hash of the text, in hexadecimal.
  package var stableHash: String {
    let hash = utf8.reduce(0xCBF2_9CE4_8422_2325 as UInt64) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
    return String(hash, radix: 16)
  }
}
