import Store

/// The view of one user.
package enum UserCard {
  /// The name, then a line for each field that the user has; or one JSON object.
  package static func lines(_ user: UserModel, style: TextStyle) -> [String] {
    guard style != .json else { return [json(user)] }
    return [style.bold(user.name.sanitized)]
      + UserPresenter.details(of: user).map { "  \($0.fitted(to: 10))\($1.sanitized)" }
  }

  /// The user as one line of JSON, with the id first and absent fields left out.
  static func json(_ user: UserModel) -> String {
    var text = user.hasID ? "{\"id\": " + user.id.jsonQuoted + ", " : "{"
    for field in UserField.allCases {
      guard let value = user[field] else { continue }
      text += field == .name ? "\"" : ", \""
      text += field.rawValue
      text += "\": "
      text += field == .age ? value : value.jsonQuoted
    }
    return text + "}"
  }
}
