import CoreTesting
import Flow
import Testing

private let spellings: [(text: String, keys: [Key])] = [
  ("a", ["a"]), ("é", ["é"]), ("山", ["山"]), ("🙂", ["🙂"]), ("\r", [.enter]), ("\t", [.tab]),
  ("\u{7F}", [.backspace]), ("\u{3}", [.control("c")]), ("\u{1B}[A", [.up]), ("\u{1B}OB", [.down]),
  ("\u{1B}[1;5C", [.right]), ("\u{1B}[Z", [.backTab]), ("\u{1B}[1~", [.home]), ("\u{1B}OF", [.end]),
  ("\u{1B}[3;2~", [.delete]), ("\u{1B}[6~", [.pageDown]), ("\u{1B}q", [.escape, "q"]),
  ("\u{1B}\u{1B}[D", [.escape, .left]), ("\u{1B}[15~", []), ("\u{1B}[?1;2c", []),
  ("\u{1B}[200~dy\r\u{1B}[A山\u{1B}[201~", [.paste("dy\r\u{1B}[A山")]),
]

struct KeyParserTests {
  @Test func anyKeysSplitAnywhereAreReadAsTyped() {
    for seed in 0..<300 as Range<UInt64> {
      var random = SeededGenerator(seed: seed)
      let typed = (0..<20).compactMap { _ in spellings.randomElement(using: &random) }
      var (bytes, parser, keys) = (typed.flatMap(\.text.utf8)[...], KeyParser(), [Key]())
      while !bytes.isEmpty {
        let piece = bytes.prefix(.random(in: 1...6, using: &random))
        bytes.removeFirst(piece.count)
        keys += parser.read(piece)
        // Only straight after an escape byte does a pause mean anything.
        if piece.last != 0x1B { keys += parser.pause() }
      }
      #expect(keys == typed.flatMap(\.keys), "seed \(seed)")
    }
  }

  @Test func noiseNeverSwallowsTheKeysAfterIt() {
    for seed in 0..<300 as Range<UInt64> {
      var (random, parser) = (SeededGenerator(seed: seed), KeyParser())
      let often = Array("\u{1B}[O1;~".utf8)
      _ = parser.read(
        (0..<40).flatMap { _ in
          [.random(in: 0...255, using: &random)] + often.shuffled(using: &random).prefix(2)
        })
      #expect(parser.read("\u{1B}[Aé".utf8).suffix(2) == [.up, "é"], "seed \(seed)")
    }
  }

  @Test func escapeIsKnownByThePauseAfterIt() {
    var parser = KeyParser()
    #expect(parser.read([0x1B]).isEmpty)
    #expect(parser.pause() == [.escape])
    #expect(parser.read("[A".utf8) == ["[", "A"])
  }
}
