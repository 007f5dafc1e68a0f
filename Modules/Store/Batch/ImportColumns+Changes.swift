import Core
import Records

extension ImportColumns {
  func has(_ name: String) -> Bool { columns.contains { $0.name == name } }

  func text(of name: String, in row: Sheet.Row) -> String? {
    columns.first { $0.name == name }.flatMap { row.cells[$0.position]?.text }
  }

  func problem(_ text: String, in column: Column) -> ModelError {
    ModelError(.invalidInput, "column \"\(column.title)\": \(text)")
  }

  /// The one user whom a key means, or nil if it is new.
  func user(with cell: Cell, in index: KeyIndex) throws(ModelError) -> UserModel? {
    let matches = index.users(with: cell)
    guard let (user, likeness) = matches.first else { return nil }
    guard matches.count == 1 else {
      throw problem("\(matches.count) users of the source have \"\(cell.text)\".", in: key)
    }
    guard likeness.identifies else {
      throw problem(
        "\"\(cell.text)\" may be the \"\(user.text(of: key.name))\" of \(user.labelWithID). "
          + "Spell it as the source does.", in: key)
    }
    return user
  }

  /// What a row would change of a user, or set in a new one. Only those cells are validated.
  func changes(in row: Sheet.Row, to user: UserModel?) throws(ModelError) -> [FieldChange] {
    var changes: [FieldChange] = []
    for column in columns where user == nil || column.name != key.name {
      guard let cell = row.cells[column.position]?.read(as: column.name) else { continue }
      let own = user?.value(of: column.name)
      if own?.likeness(of: cell).changesNothing == true { continue }
      // A password that the source does not return cannot be compared, so only a new user gets it.
      if user != nil, own == nil, cell.text.holdsSecret(under: column.name) { continue }
      if user != nil, column.name == "id" {
        throw problem("a user's id cannot be changed. Ignore this column.", in: column)
      }
      changes.append(try change(by: cell, in: column, of: own?.kind))
    }
    return changes.isEmpty ? [] : try reconciled(changes, in: row, for: user)
  }

  private func change(by cell: Cell, in column: Column, of ownKind: FieldKind?) throws(ModelError)
    -> FieldChange
  {
    let name = column.name
    let (isFamiliar, kind) = (
      UserModel.familiarNames.contains(name), ownKind ?? catalog.fields[name]?.kind
    )
    let isNumber = name == "age" || kind == .number && UserField(rawValue: name) == nil
    let text =
      if isNumber && cell.kind == .text || name == "age" {
        (isFamiliar || name == key.name ? cell.wholeNumber : nil) ?? cell.number ?? cell.text
      } else {
        name == "email" || name == key.name ? cell.bareText : cell.text
      }
    // Typed text takes on the field's type, and loses the spaces around it.
    let isExact =
      !isFamiliar
      && (cell.kind == .text ? (kind ?? .text) == .text && text != text.tidied : kind == nil)
    let change = FieldChange(
      name, isExact ? .exact(FieldValue(text, as: cell.kind)) : .typed(text), mayBeNew: true)
    if let damage = cell.damage(in: isNumber ? .number : column.form, beside: column.held) {
      throw problem("\(change.isSecret ? "it" : "\"\(cell.text)\"") \(damage)", in: column)
    }
    let fault =
      isFamiliar
      ? UserField(rawValue: name)?.problem(with: text) : kind?.problem(with: text, for: name)
    if let fault { throw problem(fault, in: column) }
    return change
  }
}
