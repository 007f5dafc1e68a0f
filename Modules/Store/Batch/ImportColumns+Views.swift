import Core
import Records

/// A familiar field may be a view on others: the name on its two parts, or the email on a list. An
/// export has columns for both, and a row must not tell two stories.
extension ImportColumns {
  /// The changes, and with a new name the parts that the row gives, so that it is not split over
  /// them. Throws where a view and what it shows disagree.
  func reconciled(_ changes: [FieldChange], in row: Sheet.Row, for user: UserModel?)
    throws(ModelError) -> [FieldChange]
  {
    for column in columns {
      guard let path = catalog.homes[column.name]?.path, path.count > 1,
        let list = changes.first(where: { $0.name == path[0] }),
        let cell = row.cells[column.position],
        user != nil, !list.text.lowercased().contains(cell.bareText.lowercased())
      else { continue }
      throw problem(
        "it is not among the \(list.name). Change both, or ignore one column.", in: column)
    }
    let parts = ["firstName", "lastName"].compactMap {
      catalog.homes[$0]?.path.joined(separator: ".")
    }
    let given = parts.filter { text(of: $0, in: row) != nil }
    guard !given.isEmpty, let name = text(of: "name", in: row),
      let column = columns.first(where: { $0.name == "name" })
    else { return changes }
    let isChanged = { (field: String) in changes.contains { $0.name == field } }
    guard catalog.homes["name"] == nil else {
      let kept = isChanged("name") ? given.filter { !isChanged($0) } : []
      return changes + kept.map { FieldChange($0, .exact(user?.value(of: $0) ?? .null)) }
    }
    let texts = parts.compactMap { text(of: $0, in: row) ?? user?.value(of: $0)?.text?.tidied }
    guard texts.count == 2, texts.joined(separator: " ") != name else { return changes }
    throw problem(
      "it differs from the first and last name. Change both, or ignore this column.", in: column)
  }
}
