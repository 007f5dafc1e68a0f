import Foundation
import Services

extension RecordList {
  /// The text after some changes, in one pass. Every other byte stays as it was.
  ///
  /// - Parameters:
  ///   - replaced: New records by the position of the old. Nil removes one.
  ///   - inserted: Records with the positions that they will have, in ascending order.
  ///   - name: What messages call the file.
  package func data(
    replacing replaced: [Int: RawJSON?], inserting inserted: [(position: Int, record: RawJSON)],
    name: String
  ) throws -> Data {
    let (bytes, separator) = (text.bytes, separator[...])
    let spans = spans.makeIterator()
    var (next, position) = (spans.next(), -1)
    var output = Array(bytes[..<(next?.lowerBound ?? interior.lowerBound)])
    var (count, gap, inserted) = (0, ArraySlice<UInt8>(), inserted[...])
    func append(_ record: ArraySlice<UInt8>, then next: ArraySlice<UInt8>) {
      output += gap
      output += array != nil ? record : record.map { Self.endsLine($0) ? 0x20 : $0 }[...]
      (count, gap) = (count + 1, next)
    }
    while let span = next {
      (next, position) = (spans.next(), position + 1)
      while let new = inserted.first, new.position <= count {
        append(inserted.removeFirst().record.bytes[...], then: separator)
      }
      guard let record = replaced[position].map({ $0?.bytes[...] }) ?? bytes[span] else { continue }
      append(record, then: next.map { bytes[span.upperBound..<$0.lowerBound] } ?? separator)
    }
    for new in inserted { append(new.record.bytes[...], then: separator) }
    if count == 0 {
      guard array != nil || Self.isNamedForLines(name) else {
        throw ServiceError(
          .failed, "\(name) would be empty. To allow that, end its name in .jsonl.")
      }
      return Data(bytes[..<interior.lowerBound] + bytes[interior.upperBound...])
    }
    output += bytes[(lastSpans.last?.upperBound ?? interior.lowerBound)...]
    return Data(array == nil && self.count == 0 ? output + separator : output)
  }

  /// What lies between the array's brackets.
  private var interior: Range<Int> {
    guard let array, let opening = text.bytes[array].firstIndex(of: UInt8(ascii: "[")),
      let closing = text.bytes[array].lastIndex(of: UInt8(ascii: "]"))
    else { return text.bytes.indices }
    return opening + 1..<closing
  }

  /// What the text puts between two records.
  private var separator: [UInt8] {
    guard array != nil else {
      return text.bytes.suffix(2) == [0x0D, 0x0A] ? [0x0D, 0x0A] : [0x0A]
    }
    guard let last = lastSpans.last else { return Array(", ".utf8) }
    if let before = lastSpans.before {
      return Array(text.bytes[before.upperBound..<last.lowerBound])
    }
    let indent = text.bytes[interior.lowerBound..<last.lowerBound]
    let isCompact = !text.bytes[last].contains(0x20)
    return [UInt8(ascii: ",")] + (indent.isEmpty && !isCompact ? [0x20] : indent)
  }
}
