import Core
import Records

/// The fields that a directory's records have, and where and how they keep them.
package struct FieldCatalog: Equatable, Codable, Sendable {
  package struct Field: Equatable, Codable, Sendable {
    package let path: [String]
    /// The type that most of its values have.
    package let kind: FieldKind?

    package init(path: [String], kind: FieldKind?) { (self.path, self.kind) = (path, kind) }
  }

  /// The fields by key or dotted path.
  package var fields: [String: Field] = [:]
  /// Where most records keep the id, the familiar fields and the parts of a name.
  package var homes: [String: Field] = [:]
  /// The keys that only the source writes.
  package var readOnlyKeys: Set<String> = []

  package init() {}

  package var names: [String] {
    UserModel.familiarNames + Set(fields.keys).subtracting(UserModel.familiarNames).sorted()
  }

  /// Whether a name is a field's, or an object's that holds fields.
  package func knows(_ name: String) -> Bool {
    UserModel.familiarNames.contains(name) || fields[name] != nil
      || fields.keys.contains { $0.hasPrefix(name + ".") }
  }

  package func isReadOnly(_ name: String) -> Bool {
    readOnlyKeys.contains(fields[name]?.path.first ?? String(name.prefix { $0 != "." }))
  }

  /// Throws a usage error, with a suggested spelling, for the first name that is not known.
  package func require(_ names: [String], toSet isToSet: Bool = false) throws(ModelError) {
    guard let name = names.first(where: { !knows($0) }) else { return }
    let error = ModelError(unknown: "field", name, among: self.names)
    throw isToSet
      ? ModelError(.invalidInput, because: ErrorCause.unknownField, error.message) : error
  }
}
