import Core
import CoreQuery

/// A write that the source has not answered yet, as an edit of one row.
struct Save: QueryEdit, Codable {
  /// The id of its row. An added user has a stand-in until the source gives one.
  let key: String
  let write: UserWrite

  var isAdd: Bool { write.id == nil }

  /// Shows the write as it was typed.
  func reduce(_ user: inout UserModel?) {
    if isAdd {
      user = UserModel(id: key, name: "")
      user?.hasID = false
    }
    if write.isDelete { user = nil } else { user?.set(write.changes) }
  }
}
