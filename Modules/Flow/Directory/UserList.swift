import Core
import Records
import Store

/// What `list` and `show` print in place of their usual table, card or JSON.
package enum ListFormat: Sendable {
  case usual
  /// The records as the source holds them.
  case raw
  case csv
  /// CSV that Excel opens with its accents, leading zeros and long numbers as they are.
  case excel

  var isCSV: Bool { self == .csv || self == .excel }
}

/// The view of a list that is printed a part at a time.
struct UserList {
  private static let tableColumns: [String] = ["id", "name", "age", "username", "email", "city"]

  private let style: TextStyle
  private let format: ListFormat
  private let chosen: [String]?
  /// Fixed by the first rows, since what is printed cannot move.
  private var columns: [String]?
  private var table: Table?
  /// How many users have been rendered.
  private(set) var count: Int = 0

  init(style: TextStyle, format: ListFormat = .usual, columns: [String]? = nil) {
    (self.style, self.format, chosen) = (format == .raw ? .json : style, format, columns)
  }

  /// Whether rows may be printed before the last page. JSON and CSV are whole or absent.
  var isPrintedInParts: Bool { style != .json && !format.isCSV }

  /// The lines for the next users.
  mutating func lines(_ users: some Collection<UserModel>, isLast: Bool) -> [String] {
    defer { count += users.count }
    if count == 0 { columns = chosen.map { Self.opening($0, in: users) } }
    switch style {
    case _ where format.isCSV:
      let names = columns ?? UserModel.familiarNames + users.ownFieldNames
      let header =
        format == .excel
        ? "\u{FEFF}" + CSV.line(names.map(CSV.preserved)) : CSV.line(names.map(CSV.guarded))
      let lines = [header] + users.map { csv($0, names) }
      return style == .plain ? lines : lines.map(\.sanitized)
    case .json where count == 0 && users.isEmpty:
      return isLast ? ["[]"] : []
    case .json:
      let rows = users.enumerated().map { offset, user in
        "  " + json(user) + (isLast && offset == users.count - 1 ? "" : ",")
      }
      return (count == 0 ? ["["] : []) + rows + (isLast ? ["]"] : [])
    case .plain:
      return users.map {
        Self.cells($0, columns ?? UserModel.familiarNames).joined(separator: "\t")
      }
    case .terminal where users.isEmpty:
      return count == 0 && isLast ? ["No users found."] : []
    case .terminal(let width, _):
      let rows = users.map { Self.cells($0, columns ?? Self.tableColumns) }
      if let table { return rows.map(table.line) }
      let header = (columns ?? Self.tableColumns).map { $0.uppercased().sanitized }
      let table = Table(measuring: [header] + rows, width: width, slack: isLast ? 0 : 4)
      self.table = table
      return [style.bold(table.line(header))] + rows.map(table.line)
    }
  }

  /// One user alone, for whom JSON needs no array.
  mutating func lines(of user: UserModel) -> [String] {
    let lines = lines([user], isLast: true)
    return style == .json ? [json(user)] : lines
  }

  private func json(_ user: UserModel) -> String {
    if format == .raw { return user.recordText?.reveal().sanitizedJSON ?? "null" }
    return columns.map { UserCard.json(user, fields: $0) } ?? UserCard.json(user)
  }

  /// The names, with that of an object replaced by those of its fields.
  private static func opening(_ names: [String], in users: some Collection<UserModel>) -> [String] {
    let all = Set(users.lazy.flatMap { $0.recordFields ?? [] }.map(\.name))
    return names.flatMap { name in
      let inner = all.filter { $0.hasPrefix(name + ".") }.sorted()
      return inner.isEmpty || UserModel.familiarNames.contains(name) ? [name] : inner
    }
  }

  private static func cells(_ user: UserModel, _ names: [String]) -> [String] {
    names.map { user.text(of: $0).sanitized }
  }

  private func csv(_ user: UserModel, _ names: [String]) -> String {
    CSV.line(
      names.map { name in
        let value = user.value(of: name) ?? .null
        let text = value.text ?? ""
        return switch value {
        case .text where format == .excel: CSV.preserved(text)
        // An import takes one formula off a secret, so a secret that looks like one needs another.
        case .secret(_, .text) where format == .excel || text.hasPrefix("=\""): CSV.preserved(text)
        // Excel keeps 15 digits of a number.
        case .number where format == .excel && text.count > 15: CSV.preserved(text)
        default: value.kind == .text ? CSV.guarded(text) : text
        }
      })
  }
}
