import Foundation
import Records
import Services

/// A server's addresses may take another field than the one that is read as the id.
extension UserService {
  /// Throws unless the record at the address of `id` is the user who is meant: it has that id or,
  /// where nobody in the list has, that username or email.
  ///
  /// - Parameter needsList: Whether to throw too if it takes the list to tell, and there is none.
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
    guard own != nil, names.contains(where: { $0?.lowercased() == id.lowercased() }) else {
      throw ServiceError(
        .failed,
        "The address of \"\(id)\" in \(source.displayName) gives a user with \(whom). \(remedy)")
    }
    do {
      guard try await !allRecords(where: { layout.id(of: $0) == id }).isEmpty else { return }
    } catch let error as ServiceError
      where !needsList && [.notFound, .unauthorized].contains(error.kind)
    {
      return
    }
    throw ServiceError(
      .failed,
      "\"\(id)\" names two users in \(source.displayName): its address gives the one with "
        + "\(whom). \(remedy)")
  }
}
