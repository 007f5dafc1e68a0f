import Core
import Records

/// A field of a record, by its key or dotted path.
package struct RecordField: Equatable, Codable, Sendable {
  package let name: String
  package var value: FieldValue
  /// Whether the id or a familiar field already shows it.
  package let isShown: Bool

  package init(_ name: String, _ value: FieldValue, isShown: Bool = false) {
    (self.name, self.value, self.isShown) = (name, value, isShown)
  }
}

extension UserModel {
  /// The names that every directory has: the id and the familiar fields.
  package static let familiarNames: [String] = ["id"] + UserField.allCases.map(\.rawValue)

  /// The id that the record holds, even if another record holds it too.
  package var sourceID: String? { hasID ? id : sharedID }

  /// What messages call the user.
  package var label: String { name.isEmpty ? email ?? "a user with no name" : name }

  /// Such as `Ada (id 1)`.
  package var labelWithID: String { "\(label) (id \(id))" }

  /// The fields that the id and the familiar ones do not show.
  package var ownFields: [RecordField] { recordFields?.filter { !$0.isShown } ?? [] }

  /// The value of any field, or nil if the user has no such field.
  package func value(of name: String) -> FieldValue? {
    if name == "id", let sourceID { return .text(sourceID) }
    if let field = UserField(rawValue: name), let text = self[field] {
      return field == .age ? .number(text) : .text(text)
    }
    return recordFields?.first { $0.name == name }?.value
  }

  /// Whether the record has this field. A username that stands in for the name is no name.
  func has(_ field: String) -> Bool {
    field == "name" ? !name.isEmpty && name != username : value(of: field) != nil
  }

  /// The text of any field, which is empty if the user has none.
  package func text(of name: String) -> String { value(of: name)?.text ?? "" }

  /// Whether the change would leave the user as they are.
  package func holds(_ change: FieldChange) -> Bool {
    let value = value(of: change.name) ?? .null
    if case .exact(let exact) = change.input { return value.isSpelled(exact.text ?? "") }
    if change.name == "age", let years = Int(change.text) { return age == years }
    return value.isSpelled(change.typedText ?? "")
  }

  /// Whether a batch may leave the change out. An exact value must have its type too.
  func needsNoWrite(for change: FieldChange) -> Bool {
    if case .exact(let exact) = change.input, exact.kind != value(of: change.name)?.kind {
      return false
    }
    return holds(change) && object(named: change.name) == nil
  }

  /// The values inside an object, which a user holds only as the paths below its name.
  func object(named name: String) -> FieldValue? {
    let prefix = name + "."
    let texts = recordFields?.filter { $0.name.hasPrefix(prefix) }.compactMap(\.value.text) ?? []
    return texts.isEmpty ? nil : .text(texts.joined(separator: " "))
  }

  /// Shows changes before the source has made them.
  mutating func set(_ changes: [FieldChange]) {
    for change in changes {
      let text = change.text.isEmpty ? nil : change.text
      switch UserField(rawValue: change.name) {
      case .name: name = change.text
      case .age: age = Int(change.text)
      case .username: username = text
      case .email: email = text
      case .phone: phone = text
      case .website: website = text
      case .city: city = text
      case nil:
        let value = text.flatMap((value(of: change.name)?.kind ?? .text).value) ?? .null
        if let position = recordFields?.firstIndex(where: { $0.name == change.name }) {
          recordFields?[position].value = value
        } else {
          recordFields = (recordFields ?? []) + [RecordField(change.name, value)]
        }
      }
    }
  }
}

extension [UserModel] {
  /// Such as `Ada (id 1), Bo (id 2) and 7 more`.
  package var roll: String {
    prefix(5).map(\.labelWithID).joined(separator: ", ")
      + (count > 5 ? " and \(count - 5) more" : "")
  }
}

extension Sequence<UserModel> {
  /// The names of the fields that any of the users has.
  var fieldNames: [String] {
    UserModel.familiarNames.filter { name in contains { $0.has(name) } } + ownFieldNames
  }

  /// The names of the users' own fields, in the order in which they first appear.
  package var ownFieldNames: [String] {
    var seen = Set(UserModel.familiarNames)
    return flatMap { $0.ownFields.map(\.name).filter { seen.insert($0).inserted } }
  }
}
