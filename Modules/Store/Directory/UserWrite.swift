import Core

/// A change to ask of the source. Fields are as typed; empty text clears one.
@nonexhaustive
public enum UserWrite: Equatable, Codable, Sendable {
  /// Adds a user with these fields.
  case add([UserField: String])
  /// Changes these fields of a user, and no others.
  case edit(id: String, [UserField: String])
  /// Removes a user.
  case delete(id: String)

  /// Throws the first rule that the change breaks.
  package func validate() throws(ModelError) {
    let fields: [UserField: String] =
      switch self {
      case .add(let fields): fields.merging([.name: ""]) { given, _ in given }
      case .edit(_, let fields): fields
      case .delete: [:]
      }
    for field in UserField.allCases {
      if let problem = fields[field].flatMap(field.problem) {
        throw ModelError(.invalidInput, problem)
      }
    }
  }
}
