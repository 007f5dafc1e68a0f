import Records

/// A change to many users, as it was asked for.
public enum BatchRequest: Equatable, Codable, Sendable {
  case edit([Condition], [FieldChange])
  case delete([Condition])
  case `import`(ImportOptions)
  /// Edits or, with no changes, deletes the users who were shown like this.
  case chosen([UserModel], [FieldChange]?)
}

/// What an import does to the users who are not in its sheet.
package struct Absence: Equatable, Codable, Sendable {
  let changes: [FieldChange]
  /// Only those who meet these count.
  let conditions: [Condition]

  package init(sets changes: [FieldChange], where conditions: [Condition]) {
    (self.changes, self.conditions) = (changes, conditions)
  }
}

/// What the columns of a source's usual sheet mean. Another sheet need not have them. Its shape is a
/// file format.
package struct UsualColumns: Equatable, Codable, Sendable {
  /// Columns, by field.
  package let map: [String: String]
  package let ignored: [String]

  package init(map: [String: String], ignored: [String]) {
    (self.map, self.ignored) = (map, ignored)
  }
}

/// How a file's rows become users.
public struct ImportOptions: Equatable, Codable, Sendable {
  /// What messages call the file.
  package let file: String
  /// The field by which a row finds its user.
  package let key: String
  /// Columns, by field.
  package var map: [String: String] = [:]
  package var ignoredColumns: [String] = []
  package var allowsNewFields: Bool = false
  /// Nil is UTF-8.
  package var encoding: SheetEncoding?
  /// True if a row that matches nobody is bad, and no new user.
  package var updatesOnly: Bool?
  package var absence: Absence?
  package var usual: UsualColumns?

  package init(file: String, key: String) { (self.file, self.key) = (file, key) }

  /// The titles that the key's column may have.
  package var keyColumns: [String] {
    let column = { (map: [String: String]) in
      map.first { $0.key.foldedColumn == key.foldedColumn }?.value
    }
    return column(map).map { [$0] } ?? [usual.flatMap { column($0.map) }, key].compactMap(\.self)
  }

  /// The options, with those of the usual columns that a sheet has and that they do not overrule.
  func fitted(to titles: [String]) -> ImportOptions {
    let free = Set(titles.map(\.foldedColumn))
      .subtracting((map.values + ignoredColumns).map(\.foldedColumn))
    let mapped = Set(map.keys.map(\.foldedColumn))
    var options = self
    for (field, column) in usual?.map ?? [:] where free.contains(column.foldedColumn) {
      if !mapped.contains(field.foldedColumn) { options.map[field] = column }
    }
    options.ignoredColumns += usual?.ignored.filter { free.contains($0.foldedColumn) } ?? []
    return options
  }
}
