import Core
import Store

/// The rows of the list: every user, or those that the search found. Nothing here copies them.
struct UserRows {
  let users: EntityTable<UserModel>
  private let found: [String]?
  /// The row under the cursor.
  private(set) var cursor: Int = 0

  init(_ users: EntityTable<UserModel>, in browser: BrowserState) {
    (self.users, found) = (users, browser.found?.ids)
    cursor = max(min(browser.selectedRow, count - 1), 0)
    guard let id = browser.selectedID, self[cursor]?.id != id else { return }
    cursor = (found == nil ? users.position(of: id) : found?.firstIndex(of: id)) ?? cursor
  }

  var count: Int { found?.count ?? users.count }

  /// Nil past the end, and for a found user who has gone since.
  subscript(row: Int) -> UserModel? {
    guard row < count else { return nil }
    return if let found { users[id: found[row]] } else { users[row] }
  }

  func select(_ row: Int) -> [MainAction] {
    self[row].map { [.browser(.selected(id: $0.id, row: row))] } ?? []
  }
}
