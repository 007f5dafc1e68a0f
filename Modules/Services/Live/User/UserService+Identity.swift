import Foundation
import Records
import Services

/// A server's addresses may take another field than the one that is read as the id.
extension UserService {
  /// Throws if the record at the address of `id` may not be the user who is meant. A server may have
  /// other names for a user, such as a login or `me`, as long as nobody in the list has that as an id.
  ///
  /// - Parameter needsList: Whether only the list will do to tell, as before a write.
  func require(
    _ record: RawJSON, toBe id: String, by layout: RecordLayout, in source: URL, needsList: Bool
  ) async throws {
    let own = layout.id(of: record)
    // Some servers leave the id out of a record, since its address has it.
    if own == id || own == nil && layout.map["id"] == nil { return }
    let whom = own.map { "the id \"\($0)\"" } ?? "no \(layout.idPath.joined(separator: "."))"
    let remedy = "Map the id to the field that the server's addresses take."
    let slots = layout.read(record).slots
    let names = [own, slots[.username]?.value.textOrNumber, slots[.email]?.value.text]
    let isNamed = own != nil && names.contains { $0?.lowercased() == id.lowercased() }
    guard isNamed || layout.map["id"] == nil else {
      throw ServiceError(
        .failed,
        "The address of \"\(id)\" in \(source.displayName) gives a user with \(whom). \(remedy)")
    }
    // Where ids are numbers, a word is nobody's.
    if !needsList, own.flatMap({ Int($0) }) != nil, Int(id) == nil { return }
    do {
      guard try await !allRecords(where: { layout.id(of: $0) == id }).isEmpty else { return }
    } catch is ServiceError where !needsList {
      return
    }
    throw ServiceError(
      .failed,
      "\"\(id)\" names two users in \(source.displayName): its address gives the one with "
        + "\(whom). \(remedy)")
  }
}
