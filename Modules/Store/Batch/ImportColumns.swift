import Core
import Records

/// Which field each column of a sheet sets.
struct ImportColumns {
  struct Column {
    let position: Int
    let title: String
    /// The field's name.
    let name: String
    let form: FieldForm
    /// The values that the first users have in the field.
    let held: Set<String>
  }

  let key: Column
  let columns: [Column]
  let catalog: FieldCatalog

  init(_ sheet: Sheet, _ options: ImportOptions, users: [UserModel], catalog: FieldCatalog)
    throws(ModelError)
  {
    let refusal = { ModelError(.invalidInput, "\(options.file): \($0 as String)") }
    let titles = sheet.columns.map(\.foldedColumn)
    if let absent = (options.map.values.sorted() + options.ignoredColumns).first(where: {
      !titles.contains($0.foldedColumn)
    }) {
      throw refusal(ModelError(unknown: "column", absent, among: sheet.columns).message)
    }
    let fields = Dictionary(grouping: catalog.names, by: \.foldedColumn)
    let claimed = Set(sheet.columns).union(options.map.keys)
    let field = { (title: String) in
      Self.field(for: title, among: fields[title.foldedColumn] ?? [], catalog, claimed)
    }
    var (columns, unknown) = ([Column](), [(title: String, field: String)]())
    for (position, title) in sheet.columns.enumerated() {
      let mapped = options.map.filter { $1.foldedColumn == titles[position] }.keys.sorted()
      if options.ignoredColumns.contains(where: { $0.foldedColumn == titles[position] }) {
        continue
      }
      if title.isEmpty {
        guard let row = sheet.rows.first(where: { $0.cells[position] != nil }) else { continue }
        throw refusal(
          "\(row.place): column \(position + 1) has a value, but no name in the header.")
      }
      for wanted in mapped.isEmpty ? [title] : mapped {
        if catalog.isReadOnly(field(wanted) ?? wanted) { continue }
        guard let name = field(wanted) ?? (options.allowsNewFields ? wanted : nil) else {
          unknown.append((title, wanted))
          continue
        }
        if let other = columns.first(where: { $0.name == name }) {
          throw refusal(
            "the columns \"\(other.title)\" and \"\(title)\" both set \(name). Leave one out.")
        }
        let texts = users.prefix(1000).map { $0.text(of: name) }
        let form = FieldForm(of: texts.filter { !$0.isEmpty })
        columns.append(
          Column(position: position, title: title, name: name, form: form, held: Set(texts)))
      }
    }
    guard unknown.isEmpty else {
      throw ModelError(
        .invalidInput, because: ErrorCause.unusableColumn,
        "\(options.file): \(Self.complaint(about: unknown, among: catalog.names))")
    }
    let keyName = field(options.key) ?? options.key
    guard
      let key = columns.first(where: { $0.name == keyName })
        ?? columns.first(where: { $0.name.foldedColumn == keyName.foldedColumn }),
      !key.name.namesSecret
    else {
      throw ModelError(
        .invalidInput, because: Sheet.Problem.Cause.noKeyColumn,
        "\(options.file): no column can be the key \"\(options.key)\".")
    }
    (self.key, self.columns, self.catalog) = (key, columns, catalog)
  }

  /// Names every column that sets no field, each with the nearest field if one is near.
  private static func complaint(
    about unknown: [(title: String, field: String)], among names: [String]
  ) -> String {
    let sentences = unknown.map { title, field in
      let advice = names.nearest(to: field).map { " Did you mean \"\($0)\"?" } ?? ""
      return "column \"\(title)\": Unknown field \"\(field)\".\(advice)"
    }
    let needsList = unknown.contains { names.nearest(to: $0.field) == nil }
    return (sentences + (needsList ? ["The fields are \(names.listed)."] : []))
      .joined(separator: " ")
  }

  /// The field that a title means, of those spelled like it. Where a familiar field shows that
  /// one, it is the familiar field, unless another column has `claimed` its name.
  private static func field(
    for title: String, among alike: [String], _ catalog: FieldCatalog, _ claimed: Set<String>
  ) -> String? {
    guard let name = alike.contains(title) ? title : alike.first else {
      return RecordRole(partOfNameCalled: title).flatMap { catalog.homes[$0.rawValue] }
        .flatMap { home in catalog.fields.first { $1.path == home.path }?.key }
    }
    let path = UserModel.familiarNames.contains(name) ? nil : catalog.fields[name]?.path
    return UserModel.familiarNames.first {
      path != nil && catalog.homes[$0]?.path == path && !claimed.contains($0)
    } ?? name
  }
}
