/// Turns a terminal's bytes into keys, however the bytes are split between reads.
package struct KeyParser {
  private enum Mode {
    case text
    case escape
    /// After `ESC [` or `ESC O`.
    case sequence
    case paste
  }

  private static let pasteEnd: [UInt8] = Array("\u{1B}[201~".utf8)
  private static let sequences: [String: Key] = [
    "A": .up, "B": .down, "C": .right, "D": .left, "H": .home, "F": .end, "Z": .backTab,
    "1~": .home, "7~": .home, "4~": .end, "8~": .end, "3~": .delete, "5~": .pageUp, "6~": .pageDown,
  ]

  private var mode: Mode = .text
  /// The bytes of the character, sequence or paste that is not yet whole.
  private var bytes: [UInt8] = []

  package init() {}

  /// The keys that these bytes complete. Unknown sequences and broken characters are dropped.
  package mutating func read(_ input: some Sequence<UInt8>) -> [Key] {
    input.flatMap { read(byte: $0) }
  }

  /// Notes that input has paused, which alone tells the Escape key from the start of a sequence.
  package mutating func pause() -> [Key] { mode == .escape ? enter(.text, after: .escape) : [] }

  private mutating func read(byte: UInt8) -> [Key] {
    switch (mode, byte) {
    case (.paste, _):
      bytes.append(byte)
      guard bytes.suffix(Self.pasteEnd.count).elementsEqual(Self.pasteEnd) else { return [] }
      let text = String(decoding: bytes.dropLast(Self.pasteEnd.count), as: UTF8.self)
      return enter(.text, after: .paste(text))

    case (.escape, UInt8(ascii: "[")), (.escape, UInt8(ascii: "O")):
      return enter(.sequence)
    case (.escape, _):
      return enter(.text, after: .escape) + read(byte: byte)

    case (.sequence, 0x20..<0x40):
      bytes.append(byte)
      return []
    case (.sequence, 0x40..<0x7F):
      // What follows a semicolon names modifiers, which change nothing here.
      let number = byte == UInt8(ascii: "~") ? bytes.prefix { $0 != UInt8(ascii: ";") } : []
      let name = String(decoding: number + [byte], as: UTF8.self)
      return name == "200~" ? enter(.paste) : enter(.text, after: Self.sequences[name])

    case (_, 0x1B): return enter(.escape)
    case (_, 0x0A), (_, 0x0D): return enter(.text, after: .enter)
    case (_, 0x09): return enter(.text, after: .tab)
    case (_, 0x08), (_, 0x7F): return enter(.text, after: .backspace)
    case (_, ..<0x20): return enter(.text, after: .control(Character(Unicode.Scalar(byte + 0x60))))
    default:
      let isContinuation = mode == .text && byte & 0xC0 == 0x80
      (mode, bytes) = (.text, isContinuation ? bytes.suffix(3) + [byte] : [byte])
      guard let character = String(validating: bytes, as: UTF8.self)?.first else { return [] }
      return enter(.text, after: .character(character))
    }
  }

  private mutating func enter(_ mode: Mode, after key: Key? = nil) -> [Key] {
    (self.mode, bytes) = (mode, [])
    return key.map { [$0] } ?? []
  }
}
