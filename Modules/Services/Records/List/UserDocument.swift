import Foundation
import Services

/// A source file, opened to look up and edit records. Positions are those that it was opened with.
package struct UserDocument {
  private let list: RecordList
  private let name: String
  private var places: [String: (position: Int, span: Range<Int>)] = [:]
  private var sharedIDs: Set<String> = []
  private var ids: IDMaker
  private var replaced: [Int: RawJSON?] = [:]
  private var inserted: [(position: Int, record: RawJSON)] = []

  package init(_ data: Data, name: String, layout: RecordLayout) throws {
    (list, self.name) = (try RecordList(file: data, name: name), name)
    ids = IDMaker(layout: layout)
    for (position, span) in list.spans.enumerated() {
      guard let id = ids.take(from: list.record(in: span)) else { continue }
      if places.updateValue((position, span), forKey: id) != nil { sharedIDs.insert(id) }
    }
    // The current user's id stays taken after a delete, or a stranger would become that user.
    if let current = list.envelope["user"].flatMap(layout.id) { ids.reserve(current) }
  }

  package var data: Data {
    get throws {
      try list.data(
        replacing: replaced, inserting: inserted.sorted { $0.position < $1.position }, name: name)
    }
  }

  /// The record with an id, or nil if there is none. Throws if there are several.
  package func find(_ id: String) throws -> (position: Int, record: RawJSON)? {
    guard !sharedIDs.contains(id) else { throw ServiceError.sharedID(id, in: name) }
    return places[id].map { ($0.position, list.record(in: $0.span)) }
  }

  package func require(_ id: String) throws -> (position: Int, record: RawJSON) {
    guard let found = try find(id) else { throw ServiceError.noUser(id: id, in: name) }
    return found
  }

  /// Keeps new ids above a number that has been given out before.
  package mutating func retireIDs(through highest: Int) { ids.reserve("\(max(highest, 0))") }

  /// Returns what the edit did, or nil if it had nothing to do.
  package mutating func apply(_ edit: RecordEdit) throws -> RecordChange? {
    let found = try edit.id.flatMap { edit.needsRecord ? try require($0) : try find($0) }
    let record = try edit.change(found?.record)
    guard record != found?.record else { return nil }
    if let found { return replace(found, with: record) }
    return try record.map { try insert($0, at: edit.position) }
  }

  package mutating func replace(_ old: (position: Int, record: RawJSON), with record: RawJSON?)
    -> RecordChange
  {
    replaced.updateValue(record, forKey: old.position)
    return RecordChange(before: old.record, after: record, position: old.position)
  }

  package mutating func insert(_ record: RawJSON, at position: Int?) throws -> RecordChange {
    let record = try ids.identify(record, in: name)
    let position = position ?? list.count + inserted.count
    inserted.append((position, record))
    return RecordChange(after: record, position: position)
  }
}
