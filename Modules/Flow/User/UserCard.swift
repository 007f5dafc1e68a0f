import Records
import Store

/// The view of one user.
package enum UserCard {
  /// The name, then a line for each field that the user has; or one JSON object of the familiar
  /// fields. `including` chooses among the others.
  package static func lines(
    _ user: UserModel, style: TextStyle, including: (String) -> Bool = { _ in true }
  ) -> [String] {
    guard style != .json else { return [json(user)] }
    let own = user.ownFields.filter { including($0.name) }.map { ($0.name.sanitized, $0.value) }
    let width = min(own.reduce(8) { max($0, $1.0.cellWidth) }, 32)
    return [style.bold(user.label.sanitized)]
      + UserPresenter.details(of: user).map { "  \($0.fitted(to: 10))\($1.sanitized)" }
      + own.map { "  \($0.fitted(to: max(width, $0.cellWidth)))  \($1.text?.sanitized ?? "null")" }
  }

  /// Some fields as one line of JSON, each of its own type, with absent ones left out.
  static func json(_ user: UserModel, fields: [String]) -> String {
    JSON(members: fields.map { ($0, user.value(of: $0).map(json)) }).text
  }

  /// The user as one line of JSON, with the id first and absent fields left out.
  static func json(_ user: UserModel) -> String {
    let fields = UserField.allCases.map { field in
      (field.rawValue, field == .age ? user.age.map(JSON.init) : user[field].map(JSON.init))
    }
    return JSON(members: [("id", user.sourceID.map(JSON.init))] + fields).text
  }

  private static func json(_ value: FieldValue) -> JSON {
    value.text.map { value.kind == .text ? JSON($0) : JSON(verbatim: $0.sanitizedJSON) } ?? .null
  }
}
