import Records

/// A change to many users, as it was asked for.
package enum BatchRequest: Equatable, Codable, Sendable {
  case edit([Condition], [FieldChange])
  case delete([Condition])
  case `import`(ImportOptions)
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

  package init(file: String, key: String) { (self.file, self.key) = (file, key) }

  package var keyColumn: String {
    map.first { $0.key.foldedColumn == key.foldedColumn }?.value ?? key
  }
}
