import Core

extension String {
  /// Whether a spreadsheet may have meant another number by it, as by `1.500` or `1.23457E+11`.
  fileprivate var isDoubtfulNumber: Bool {
    let parts = drop { $0 == "-" }.split(separator: ".")
    return contains { $0 == "e" || $0 == "E" }
      || parts.count == 2 && parts[0] != "0" && parts[0].count <= 3 && parts[1].count == 3
  }
}

extension ImportColumns {
  func has(_ name: String) -> Bool { columns.contains { $0.name == name } }

  func text(of name: String, in row: Sheet.Row) -> String? {
    columns.first { $0.name == name }.flatMap { row.cells[$0.position]?.text?.trimmedCell }
  }

  func problem(_ text: String, in column: Column) -> ModelError {
    ModelError(.invalidInput, "column \"\(column.title)\": \(text)")
  }

  /// What a row would change of a user, or set in a new one. Only those cells are validated.
  func changes(in row: Sheet.Row, to user: UserModel?) throws(ModelError) -> [FieldChange] {
    var changes: [FieldChange] = []
    for column in columns where user == nil || column.name != key.name {
      guard let cell = row.cells[column.position], let text = cell.text?.trimmedCell else {
        continue
      }
      let (name, own) = (column.name, user?.value(of: column.name))
      if own?.text?.trimmedCell == text || own?.isSpelled(text) == true { continue }
      // A password that the source does not return cannot be compared, so only a new user gets it.
      if user != nil, own == nil, FieldChange.isSecret(name) { continue }
      let (familiar, kind) = (UserField(rawValue: name), own?.kind ?? catalog.fields[name]?.kind)
      if familiar == .age, let age = Int(text), age == user?.age { continue }
      let fault =
        if name == "id" {
          user == nil ? nil : "a user's id cannot be changed. Ignore this column."
        } else if let familiar { familiar.problem(with: text) } else {
          kind?.problem(with: text, for: name)
        }
      if let fault { throw problem(fault, in: column) }
      if kind == .number, familiar == nil, cell.kind == .text, text.isDoubtfulNumber {
        throw problem(
          "\"\(text)\" may be rounded, or have a point between its thousands. Write all its digits "
            + "and no such point, as in 1500, or 1.5000 for a fraction.", in: column)
      }
      let keepsOwnType =
        kind == nil && cell.kind != .text && !UserModel.familiarNames.contains(name)
      changes.append(FieldChange(name, keepsOwnType ? .exact(cell) : .typed(text), mayBeNew: true))
    }
    if !changes.isEmpty { try requireOneName(in: row, for: user) }
    return changes
  }

  /// Where the name is only a view on its two parts, a row must not tell two stories.
  private func requireOneName(in row: Sheet.Row, for user: UserModel?) throws(ModelError) {
    guard catalog.homes["name"] == nil, let name = text(of: "name", in: row),
      let column = columns.first(where: { $0.name == "name" })
    else { return }
    let paths = ["firstName", "lastName"].compactMap {
      catalog.homes[$0]?.path.joined(separator: ".")
    }
    guard paths.contains(where: { text(of: $0, in: row) != nil }) else { return }
    let parts = paths.compactMap { text(of: $0, in: row) ?? user?.value(of: $0)?.text?.trimmedCell }
    guard parts.count == 2, parts.joined(separator: " ") != name else { return }
    throw problem(
      "it differs from the first and last name. Change both, or ignore this column.", in: column)
  }
}
