import Core
import Records
import Services
import Store

/// Puts changes into a record, each where the record or else its neighbours keep that field.
struct RecordWriter {
  /// Thrown where there is no catalog, and the record alone does not say where a value goes.
  struct NeedsCatalog: Error {}

  let layout: RecordLayout
  var catalog: FieldCatalog?
  /// The fields that the source's list holds, where that may be only part of each record.
  var listedNames: [String]?

  /// What a write makes of the record that it finds. Nil stands for none, both ways.
  func applying(_ write: UserWrite, to before: RawJSON?) throws -> RawJSON? {
    let found = UserDTO(before ?? .emptyObject, layout: layout)
    try write.check(against: found.user(), listedNames: listedNames)
    guard !write.isDelete else { return nil }
    var record = before ?? .emptyObject
    for change in write.changes {
      if let role = RecordRole(rawValue: change.name), role.isFamiliar {
        try set(role, by: change, among: write.changes, in: &record, found: found)
      } else {
        try set(change, in: &record, found: found)
      }
    }
    for (key, value) in layout.defaults?.members ?? [] where before == nil && record[key] == nil {
      record[key] = value
    }
    if before != nil, layout.id(of: record) != found.text(.id) {
      throw ModelError(.invalidInput, "A user's id cannot be changed.")
    }
    return record
  }

  func neighbours() throws -> FieldCatalog {
    guard let catalog else { throw NeedsCatalog() }
    return catalog
  }

  private func set(_ change: FieldChange, in record: inout RawJSON, found: UserDTO) throws {
    let own = found.leaves.first { $0.name == change.name }
    var field = own.map { FieldCatalog.Field(path: $0.path, kind: FieldValue($0.value).kind) }
    if field?.kind == nil {
      let catalog = try neighbours()
      if own == nil, !change.mayBeNew {
        try catalog.require([change.name], toSet: true)
      }
      let known = catalog.fields[change.name]
      let steps = change.name.split(separator: ".", omittingEmptySubsequences: false).map(
        String.init)
      let isObject = known == nil && catalog.knows(change.name)
      field = .init(path: own?.path ?? known?.path ?? steps, kind: isObject ? .json : known?.kind)
    }
    guard let field, !field.path.contains(where: \.isEmpty) || own != nil,
      !layout.readOnlyKeys.contains(field.path[0])
    else { throw ModelError(.invalidInput, "The field \"\(change.name)\" cannot be set.") }
    if let text = change.typedText, let problem = field.kind?.problem(with: text, for: change.name)
    {
      throw ModelError(.invalidInput, problem)
    }
    try record.put(try value(of: change, as: field.kind), at: field.path, for: change.name)
  }

  /// The JSON for a change, or nil if it clears the field. Text that is no `kind` stays text.
  func value(of change: FieldChange, as kind: FieldKind?) throws -> RawJSON? {
    if case .exact(let value) = change.input { return try value.json }
    guard let text = change.typedText, !text.isEmpty else { return nil }
    return try (kind?.value(of: text) ?? .text(text)).json
  }
}

extension RawJSON {
  mutating func put(_ value: RawJSON?, at path: [String], for name: String) throws {
    guard !set(value, at: path) else { return }
    throw ModelError(
      .invalidInput, "\(name) cannot be set, since what should hold it is not an object.")
  }
}
