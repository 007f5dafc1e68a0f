import Foundation
import Services

/// Gives a file's new records ids like those that it has.
struct IDMaker {
  private let layout: RecordLayout
  private var taken: Set<String> = []
  private var highest: Int = 0
  /// The last id seen. A new id gets the same key, and the same form: a number, text or a UUID.
  private var lastID: (path: [String], value: RawJSON)?
  /// The length of the ids that start with a zero.
  private var digits: Int = 0

  init(layout: RecordLayout) { self.layout = layout }

  /// Notes a record's id, and returns it.
  mutating func take(from record: RawJSON) -> String? {
    guard let slot = layout.idSlot(of: record), let id = slot.value.textOrNumber else { return nil }
    lastID = slot
    taken.insert(id)
    reserve(id)
    return id
  }

  /// Keeps new numbers above this id.
  mutating func reserve(_ id: String) {
    guard let number = Int(id), number < .max / 2 else { return }
    highest = max(highest, number)
    if id.hasPrefix("0"), id != "0" { digits = id.count }
  }

  /// The record with an id that is free: its own, a UUID, or the next number.
  mutating func identify(_ record: RawJSON, in source: String) throws -> RawJSON {
    if let id = layout.id(of: record) {
      guard taken.insert(id).inserted else {
        throw ServiceError(.failed, "Another user has the id \"\(id)\" in \(source).")
      }
      reserve(id)
      return record
    }
    let path = lastID?.path ?? layout.idPath
    // The id's key comes first.
    var result = RawJSON(members: [(path.first ?? "id", .null)]).merging(record)
    guard result.set(try next(), at: path) else {
      throw ServiceError(.failed, "The new user has no place for an id in \(source).")
    }
    return result
  }

  private mutating func next() throws -> RawJSON {
    if let text = lastID?.value.text, UUID(uuidString: text) != nil {
      let id = UUID().uuidString
      return RawJSON(text: text.contains(where: \.isUppercase) ? id : id.lowercased())
    }
    repeat { highest += 1 } while taken.contains(String(highest))
    let text = String(repeating: "0", count: max(digits - String(highest).count, 0)) + "\(highest)"
    taken.insert(text)
    return lastID?.value.isNumber == false ? RawJSON(text: text) : try RawJSON(encoding: highest)
  }
}
