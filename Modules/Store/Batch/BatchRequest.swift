import Records

/// A change to many users, as it was asked for.
package enum BatchRequest: Equatable, Codable, Sendable {
  case edit([Condition], [FieldChange])
  case delete([Condition])
  case `import`(ImportOptions)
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

/// How a file's rows become users.
package struct ImportOptions: Equatable, Codable, Sendable {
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

  package init(file: String, key: String) { (self.file, self.key) = (file, key) }

  package var keyColumn: String {
    map.first { $0.key.foldedColumn == key.foldedColumn }?.value ?? key
  }
}
