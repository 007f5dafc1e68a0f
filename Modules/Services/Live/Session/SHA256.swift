import Foundation

/// SHA-256, by FIPS 180-4. Foundation has none, and CryptoKit is Apple's alone.
enum SHA256 {
  private static let primes: [Double] = (2...311).filter { number in
    !(2..<number).contains { number.isMultiple(of: $0) }
  }.map(Double.init)

  /// The standard's constants are the first 32 bits of the fractions of these roots.
  private static let start: [UInt32] = primes.prefix(8).map { fraction(of: sqrt($0)) }
  private static let constants: [UInt32] = primes.map { fraction(of: cbrt($0)) }

  static func digest(of message: [UInt8]) -> [UInt8] {
    let zeros = [UInt8](repeating: 0, count: (119 - message.count % 64) % 64)
    let padded = message + [0x80] + zeros + bytes(of: UInt64(message.count) * 8)
    var state = start
    for offset in stride(from: 0, to: padded.count, by: 64) {
      state = zip(state, compress(padded[offset..<offset + 64], into: state)).map(&+)
    }
    return state.flatMap(bytes)
  }

  private static func compress(_ block: ArraySlice<UInt8>, into state: [UInt32]) -> [UInt32] {
    var words = stride(from: block.startIndex, to: block.endIndex, by: 4).map { offset in
      block[offset..<offset + 4].reduce(UInt32(0)) { $0 << 8 | UInt32($1) }
    }
    for index in 16..<64 {
      let (far, near) = (words[index - 15], words[index - 2])
      let mixed =
        (rotations(of: far, 7, 18) ^ far >> 3) &+ (rotations(of: near, 17, 19) ^ near >> 10)
      words.append(words[index - 16] &+ words[index - 7] &+ mixed)
    }
    var state = state
    for (word, constant) in zip(words, constants) {
      let choice: UInt32 = state[4] & state[5] ^ ~state[4] & state[6]
      let majority: UInt32 = state[0] & state[1] ^ state[0] & state[2] ^ state[1] & state[2]
      let sum =
        state.removeLast() &+ rotations(of: state[4], 6, 11, 25) &+ choice &+ constant &+ word
      state[3] &+= sum
      state.insert(sum &+ rotations(of: state[0], 2, 13, 22) &+ majority, at: 0)
    }
    return state
  }

  private static func rotations(of word: UInt32, _ counts: UInt32...) -> UInt32 {
    counts.reduce(0) { $0 ^ (word >> $1 | word << (32 - $1)) }
  }

  private static func fraction(of root: Double) -> UInt32 { UInt32((root - floor(root)) * 0x1p32) }

  private static func bytes(of number: some FixedWidthInteger) -> [UInt8] {
    withUnsafeBytes(of: number.bigEndian, Array.init)
  }
}
