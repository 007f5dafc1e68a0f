import Core
import Records

/// Finds the user whom a row's key means.
struct KeyIndex {
  private let name: String
  private let users: [UserModel]
  private let positions: [String: [Int]]

  init(_ users: [UserModel], by name: String) {
    (self.name, self.users) = (name, users)
    positions = Dictionary(grouping: users.indices) { users[$0].keyValue(name) }
    keyless = positions[""]?.map { users[$0] } ?? []
  }

  /// The users who have no key.
  let keyless: [UserModel]

  /// Those who have the key as it is spelled or, if nobody has, in another spelling.
  func users(with key: Cell) -> [(user: UserModel, likeness: Likeness)] {
    let alike = (positions[key.lookupKey] ?? []).compactMap { position in
      let likeness = users[position].value(of: name)?.likeness(of: key, ignoringCase: true)
      return likeness.flatMap { $0 == .different ? nil : (user: users[position], likeness: $0) }
    }
    let exact = alike.filter { $0.likeness == .same }
    return exact.isEmpty ? alike : exact
  }
}

extension UserModel {
  /// What a field's value has in common with its other spellings. Empty if the user has none.
  package func keyValue(_ name: String) -> String { Cell(text(of: name)).lookupKey }
}
