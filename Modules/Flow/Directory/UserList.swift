import Store

/// The view of a list that is printed a part at a time.
struct UserList {
  private static let columns: [UserField] = [.name, .age, .username, .email, .city]

  private let style: TextStyle
  /// Fixed by the first rows, since what is printed cannot move.
  private var table: Table?
  /// How many users have been rendered.
  private(set) var count: Int = 0

  init(style: TextStyle) { self.style = style }

  /// The lines for the next users.
  mutating func lines(_ users: some Collection<UserModel>, isLast: Bool) -> [String] {
    defer { count += users.count }
    switch style {
    case .json where count == 0 && users.isEmpty:
      return isLast ? ["[]"] : []
    case .json:
      let rows = users.enumerated().map { offset, user in
        "  " + UserCard.json(user) + (isLast && offset == users.count - 1 ? "" : ",")
      }
      return (count == 0 ? ["["] : []) + rows + (isLast ? ["]"] : [])
    case .plain:
      return users.map { Self.cells($0, UserField.allCases).joined(separator: "\t") }
    case .terminal where users.isEmpty:
      return count == 0 && isLast ? ["No users found."] : []
    case .terminal(let width, _):
      let rows = users.map { Self.cells($0, Self.columns) }
      if let table { return rows.map(table.line) }
      let header = ["ID"] + Self.columns.map { $0.rawValue.uppercased() }
      let table = Table(measuring: [header] + rows, width: width, slack: isLast ? 0 : 4)
      self.table = table
      return [style.bold(table.line(header))] + rows.map(table.line)
    }
  }

  private static func cells(_ user: UserModel, _ fields: [UserField]) -> [String] {
    [user.hasID ? user.id.sanitized : ""] + fields.map { user[$0]?.sanitized ?? "" }
  }
}
