import Foundation

/// A text of records: an array, JSON Lines, or an object with one array of records.
package struct RecordList {
  /// Keys that hold the records, even where an object has other arrays.
  static let listKeys: [String] = ["users", "data", "results", "value", "items", "resources"]

  /// The whole text. For JSON Lines, only each line is valid JSON.
  let text: RawJSON
  /// Where each record lies.
  let spans: [Range<Int>]
  /// Where the array lies; nil for JSON Lines.
  let array: Range<Int>?
  /// The object around the array, without that array.
  package private(set) var envelope: RawJSON = .emptyObject

  package var records: [RawJSON] { spans.indices.map { self[$0] } }

  subscript(position: Int) -> RawJSON { RawJSON(valid: text.bytes[spans[position]]) }

  /// Reads one JSON value.
  package init(_ data: Data, from source: String) throws {
    let text = try RawJSON(data, from: source)
    try Self.requireUTF8(data, from: source)
    var array = text.bytes.indices
    if !text.isArray {
      let members = text.isObject ? text.items : []
      let arrays = members.filter { text.bytes[$0.value.lowerBound] == UInt8(ascii: "[") }
      let known = Self.listKeys.lazy.compactMap { key in
        arrays.first { text.key(of: $0).foldedKey == key }
      }.first
      let ofObjects =
        known != nil
        ? []
        : arrays.filter {
          text.items(in: $0.value).contains { text.bytes[$0.value.lowerBound] == UInt8(ascii: "{") }
        }
      let others =
        ofObjects.isEmpty ? arrays.filter { text.items(in: $0.value).isEmpty } : ofObjects
      guard let list = known ?? (others.count == 1 ? others.first : nil) else {
        let found = others.isEmpty ? "none" : others.map(text.key).joined(separator: " and ")
        throw ServiceError(
          .failed,
          "\(source): expected one array of users, alone or under a key, but found \(found).")
      }
      array = list.value
      envelope = RawJSON(
        members: members.filter { $0.value != list.value }
          .map { (text.key(of: $0), RawJSON(valid: text.bytes[$0.value])) })
    }
    (self.text, self.array, spans) = (text, array, text.items(in: array).map(\.value))
  }

  init(lines: RawJSON, spans: [Range<Int>]) { (text, self.spans, array) = (lines, spans, nil) }

  static func requireUTF8(_ data: Data, from source: String) throws {
    if String(data: data, encoding: .utf8) == nil { throw ServiceError.notUTF8(source) }
  }
}
