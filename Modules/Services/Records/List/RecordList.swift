import Foundation
import Services

/// A text of records: an array, JSON Lines, or an object with one array of records.
///
/// It keeps the text and nothing for each record, so its memory does not grow with their number.
package struct RecordList {
  /// Keys that hold the records, even where an object has other arrays.
  static let listKeys: [String] = ["users", "data", "results", "value", "items", "resources"]

  /// The whole text. For JSON Lines, only each line is valid JSON.
  let text: RawJSON
  /// Where the array lies; nil for JSON Lines.
  let array: Range<Int>?
  /// The object around the array, without that array.
  package private(set) var envelope: RawJSON = .emptyObject
  package private(set) var count: Int = 0
  /// Where the last two records lie, or as many as there are.
  private(set) var lastSpans: (before: Range<Int>?, last: Range<Int>?)

  /// Where each record lies.
  var spans: AnySequence<Range<Int>> {
    array.map { AnySequence(text.items(in: $0).lazy.map(\.value)) } ?? lineSpans
  }

  package var records: some Sequence<RawJSON> { spans.lazy.map(record) }

  /// Reads one JSON value.
  package init(_ data: Data, from source: String) throws {
    _ = try data.text(from: source)
    text = RawJSON(valid: data)
    if text.isArray {
      array = text.bytes.indices
    } else {
      let members = text.isObject ? text.items : []
      let lists = Self.lists(among: members, of: text)
      guard lists.count == 1 else {
        _ = try RawJSON(data, from: source)
        let found = lists.isEmpty ? "none" : lists.map(text.key).joined(separator: " and ")
        throw ServiceError(
          .failed,
          "\(source): expected one array of users, alone or under a key, but found \(found).")
      }
      array = lists[0].value
      envelope = RawJSON(
        members: members.filter { $0.value != array }.map {
          (text.key(of: $0), record(in: $0.value))
        })
    }
    try checkArray(from: source)
  }

  init(lines: RawJSON) { (text, array) = (lines, nil) }

  func record(in span: Range<Int>) -> RawJSON { RawJSON(valid: text.bytes[span]) }

  /// Counts a record, as the text is checked.
  mutating func pass(_ span: Range<Int>) {
    (count, lastSpans) = (count + 1, (lastSpans.last, span))
  }

  func line(at offset: Int) -> Int { text.bytes[..<offset].count { $0 == 0x0A } + 1 }

  /// Has the decoder check the records a few at a time, and then what is around them. It takes ten
  /// times the size of what it is given, and on Linux does not say where it found a fault.
  private mutating func checkArray(from source: String) throws {
    let bytes = text.bytes
    func check(_ pieces: ArraySlice<UInt8>..., naming lines: (Int, Int)) throws {
      let data = pieces.reduce(into: Data()) { $0.append(contentsOf: $1) }
      guard (try? RawJSON(data, from: source)) == nil else { return }
      let (first, last) = (line(at: lines.0), line(at: lines.1))
      let place = first == last ? "on line \(first)" : "between line \(first) and line \(last)"
      throw ServiceError(.failed, "\(source): not valid JSON \(place).")
    }
    // A zero stands for the records that have been checked.
    let (open, zero, close) = (ArraySlice("[".utf8), ArraySlice("0".utf8), ArraySlice("]".utf8))
    var (checked, start, waiting) = (Range<Int>?.none, 0, 0)
    let spans = spans.makeIterator()
    var next = spans.next()
    while let span = next {
      next = spans.next()
      pass(span)
      if waiting == 0 { start = span.lowerBound }
      waiting += 1
      guard waiting > min(count / 256, 10_000) || next == nil else { continue }
      let part = bytes[(checked?.upperBound ?? start)..<span.upperBound]
      try check(open, checked == nil ? [] : zero, part, close, naming: (start, span.upperBound))
      (checked, waiting) = ((checked?.lowerBound ?? start)..<span.upperBound, 0)
    }
    let records = checked ?? 0..<0
    try check(
      bytes[..<records.lowerBound], checked == nil ? [] : zero, bytes[records.upperBound...],
      naming: (text.isArray ? records.upperBound : 0, bytes.count))
  }

  /// The members that may hold the records: an array with a well-known key, or else the arrays of
  /// objects, or else the empty ones.
  private static func lists(among members: [RawJSON.Item], of text: RawJSON) -> [RawJSON.Item] {
    let arrays = members.filter { text.bytes[$0.value.lowerBound] == UInt8(ascii: "[") }
    for key in listKeys {
      if let known = arrays.first(where: { text.key(of: $0).foldedKey == key }) { return [known] }
    }
    let lists = arrays.filter { array in
      text.items(in: array.value).contains { text.bytes[$0.value.lowerBound] == UInt8(ascii: "{") }
    }
    return lists.isEmpty
      ? arrays.filter { !text.items(in: $0.value).contains { _ in true } } : lists
  }
}
