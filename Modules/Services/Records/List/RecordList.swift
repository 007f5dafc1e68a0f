import Foundation
import Services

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

  package var records: [RawJSON] { spans.map { RawJSON(valid: text.bytes[$0]) } }

  /// Reads one JSON value.
  package init(_ data: Data, from source: String) throws {
    let text = try RawJSON(data, from: source)
    var array = text.bytes.indices
    if !text.isArray {
      let members = text.isObject ? text.items : []
      array = try Self.list(among: members, of: text, from: source).value
      envelope = RawJSON(
        members: members.filter { $0.value != array }
          .map { (text.key(of: $0), RawJSON(valid: text.bytes[$0.value])) })
    }
    (self.text, self.array, spans) = (text, array, text.items(in: array).map(\.value))
  }

  init(lines: RawJSON, spans: [Range<Int>]) { (text, self.spans, array) = (lines, spans, nil) }

  /// The member that holds the records: an array with a well-known key, or else the only array of
  /// objects, or else the only empty one.
  private static func list(among members: [RawJSON.Item], of text: RawJSON, from source: String)
    throws -> RawJSON.Item
  {
    let arrays = members.filter { text.bytes[$0.value.lowerBound] == UInt8(ascii: "[") }
    for key in listKeys {
      if let known = arrays.first(where: { text.key(of: $0).foldedKey == key }) { return known }
    }
    var lists = arrays.filter { array in
      text.items(in: array.value).contains { text.bytes[$0.value.lowerBound] == UInt8(ascii: "{") }
    }
    if lists.isEmpty { lists = arrays.filter { text.items(in: $0.value).isEmpty } }
    if lists.count == 1 { return lists[0] }
    let found = lists.isEmpty ? "none" : lists.map(text.key).joined(separator: " and ")
    throw ServiceError(
      .failed, "\(source): expected one array of users, alone or under a key, but found \(found).")
  }
}
