import Core
import CoreQuery

/// A write that the source has not answered yet, as an edit of one row.
package struct Save: QueryEdit, Codable {
  /// The id of its row. An added user has a stand-in until the source gives one.
  package let key: String
  package let write: UserWrite

  /// Every save also names the source as a whole, so they go out one at a time, in order.
  package var otherKeys: [String] { [""] }
  package var isAdd: Bool { write.id == nil }

  package func replacing(_ temporary: String, with key: String) -> Save {
    self.key == temporary ? Save(key: key, write: write) : self
  }

  /// Shows the write as it was typed.
  package func reduce(_ user: inout UserModel?) {
    if isAdd {
      user = UserModel(id: key, name: "")
      user?.hasID = false
    }
    if write.isDelete { user = nil } else { user?.set(write.changes) }
  }
}
