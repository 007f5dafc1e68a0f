import Core

/// A write that the source has not answered yet.
package struct Save: Identifiable, Equatable, Codable, Sendable {
  package let id: Int
  package let write: UserWrite

  /// The id of its row. An added user has a stand-in until the source gives one.
  package var rowID: String { write.id ?? "unsaved \(id)" }

  /// What it does, such as `delete user 3`.
  package var summary: String {
    guard let id = write.id else {
      return "add \(write.changes.first { $0.name == "name" }?.text ?? "a user")"
    }
    return "\(write.isDelete ? "delete" : "edit") user \(id)"
  }

  /// Shows the write as it was typed.
  func show(in users: inout EntityTable<UserModel>) {
    if write.id == nil {
      var user = UserModel(id: rowID, name: "")
      user.hasID = false
      users.upsert(user)
    }
    if write.isDelete { users.remove(id: rowID) } else { users[id: rowID]?.set(write.changes) }
  }
}

/// The writes under way, oldest first.
package struct Saves: StateValue, Codable {
  package private(set) var pending: [Save] = []
  /// The save that the latest answer belonged to, if any.
  private(set) var answered: Save?
  private var count: Int = 0

  mutating func begin(_ write: UserWrite) {
    count += 1
    pending.append(Save(id: count, write: write))
  }

  /// Writes are made in order, so one that is older still was cancelled, or was restored with the
  /// state, and will get no answer.
  mutating func end(_ write: UserWrite) {
    answered = pending.first { $0.write == write }
    if let answered { pending.removeAll { $0.id <= answered.id } }
  }

  /// The users as they will be if every write succeeds.
  func shown(over users: EntityTable<UserModel>) -> EntityTable<UserModel> {
    pending.reduce(into: users) { $1.show(in: &$0) }
  }
}
