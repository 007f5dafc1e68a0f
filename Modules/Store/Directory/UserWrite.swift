import Core
import Foundation

/// A change to ask of the source. Fields are as typed; empty text clears one.
@nonexhaustive
public enum UserWrite: Equatable, Codable, Sendable {
  /// Adds a user with these fields.
  case add([UserField: String])
  /// Changes these fields of a user, and no others.
  case edit(id: String, [UserField: String])
  /// Removes a user.
  case delete(id: String)
  /// Makes an edit or a delete, unless the user has changed since they were shown like this.
  indirect case checked(UserWrite, against: UserModel)
  /// Makes an add or an edit that also sets these fields, which need not be familiar ones.
  indirect case extended(UserWrite, with: [FieldChange])

  /// An edit of the user with an id or, with none, an add.
  package init(id: String?, _ changes: [FieldChange]) {
    var (fields, others) = ([UserField: String](), [FieldChange]())
    for change in changes {
      if let field = UserField(rawValue: change.name), case .typed(let text) = change.input {
        fields[field] = text
      } else {
        others.append(change)
      }
    }
    let write = id.map { UserWrite.edit(id: $0, fields) } ?? .add(fields)
    self = others.isEmpty ? write : .extended(write, with: others)
  }

  /// The id of the user who is edited or deleted; nil for an add.
  package var id: String? {
    switch self {
    case .add: nil
    case .edit(let id, _), .delete(let id): id
    case .checked(let write, _), .extended(let write, _): write.id
    }
  }

  /// What is set, the familiar fields first.
  package var changes: [FieldChange] {
    switch self {
    case .add(let fields), .edit(_, let fields):
      UserField.allCases.compactMap { field in
        fields[field].map { FieldChange(field.rawValue, .typed($0)) }
      }
    case .delete: []
    case .checked(let write, _): write.changes
    case .extended(let write, let others): write.changes + others
    }
  }

  package var isDelete: Bool {
    switch self {
    case .add, .edit: false
    case .delete: true
    case .checked(let write, _), .extended(let write, _): write.isDelete
    }
  }

  /// What it does, such as `delete user 3`.
  package var summary: String {
    guard let id else { return "add \(changes.first { $0.name == "name" }?.text ?? "a user")" }
    return "\(isDelete ? "delete" : "edit") user \(id)"
  }

  /// Whether it gives a new user something to be known by. Not every directory has names.
  var saysWho: Bool {
    changes.contains { !$0.text.isEmpty && !["age", "phone", "website", "city"].contains($0.name) }
  }

  /// Throws the first rule that the change breaks.
  package func validate() throws(ModelError) {
    if id == nil, !saysWho { throw ModelError(.invalidInput, "name is required.") }
    for change in changes {
      guard case .typed(let text) = change.input,
        let problem = UserField(rawValue: change.name)?.problem(with: text)
      else { continue }
      throw ModelError(.invalidInput, problem)
    }
  }
}
