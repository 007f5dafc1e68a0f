import Foundation
import Services

/// A source file, opened for one look-up or edit.
struct UserDocument {
  /// The array of records.
  var users: RawJSON
  /// Each record's id, as the file was opened.
  let ids: [TextOrNumber?]
  private let root: RawJSON
  private let key: String?
  private let name: String

  init(_ data: Data, name: String) throws {
    self.name = name
    ids = try Listing<BareRecord>(data, from: name).users.map(\.id)
    root = try RawJSON(data, from: name)
    key = ["users", "data"].first(where: root.keys.contains)
    users = key.flatMap { [root] in root[$0] } ?? root
  }

  var data: Data {
    guard let key else { return users.data }
    var root = root
    root[key] = users
    return root.data
  }

  func position(of id: String) throws -> Int {
    guard let position = ids.firstIndex(where: { $0?.text == id }) else {
      throw ServiceError.noUser(id: id, in: name)
    }
    return position
  }

  /// The record with an id that is free: its own, or the next number, quoted like the last id.
  func identified(_ record: RawJSON) throws -> RawJSON {
    if let id = try record.decode(BareRecord.self, from: name).id {
      guard ids.contains(id) else { return record }
      throw ServiceError(.failed, "Another user has the id \"\(id.text)\" in \(name).")
    }
    let used = ids.compactMap(\.self)
    // The current user's id stays taken after a delete, or a stranger would become that user.
    let current = try? root["user"]?.decode(BareRecord.self, from: name).id
    let numbers = Set((used + [current]).compactMap { $0.flatMap { Int($0.text) } })
    var next = (numbers.filter { $0 < .max - numbers.count }.max() ?? 0) + 1
    while numbers.contains(next) { next += 1 }
    var result = RawJSON.emptyObject
    result["id"] =
      try used.last?.isNumber == false ? RawJSON(encoding: String(next)) : RawJSON(encoding: next)
    for key in record.keys where key != "id" { result[key] = record[key] }
    return result
  }
}
