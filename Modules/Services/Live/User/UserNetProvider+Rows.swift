import Foundation
import Records
import Services
import Synchronization

/// For a server that gives its users only in the list.
///
/// No read then shows whom a user's address means. Some servers take the login there, so that a
/// write to 3 hits the user who is called 3. A row is given out only if both readings are safe.
extension UserNetProvider {
  func row(id: String) async throws -> RawJSON {
    let isLogin = { (row: RawJSON) in
      layout.read(row).slots[.username]?.value.text?.lowercased() == id.lowercased()
    }
    // Such a row is the user by either reading, so the rest of the list is not needed.
    let isCertain = { (row: RawJSON) in layout.id(of: row) == id && isLogin(row) }
    if let page = habits.pages.withLock({ $0[id] }),
      let row = try? await ListReply(send("GET", page).successful()).records.first(where: isCertain)
    {
      return row
    }
    var rows: [RawJSON] = []
    try await pages { page, address in
      let ids = page.records.compactMap(layout.id)
      habits.pages.withLock { pages in for id in ids { pages[id] = address } }
      rows += page.records.filter { layout.id(of: $0) == id || isLogin($0) }
      return !rows.contains(where: isCertain)
    }
    if let row = rows.first(where: isCertain) { return row }

    let name = endpoints.users.displayName
    guard let row = rows.first(where: { layout.id(of: $0) == id }) else {
      throw ServiceError.noUser(id: id, in: name)
    }
    // A query may keep the other user out of the list.
    let mayHideOne = endpoints.firstPage.query() != nil && layout.map["id"] == nil
    guard rows.count == 1, !mayHideOne else {
      throw ServiceError(
        .failed,
        "\"\(id)\" \(rows.count > 1 ? "names" : "may name") two users in \(name), and it is not known "
          + "which its address means. Map the id to the field that the server's addresses take.")
    }
    return row
  }
}
