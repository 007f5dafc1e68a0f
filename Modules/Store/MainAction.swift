import Core

/// Everything that can happen in the app: a case a feature.
@nonexhaustive
public enum MainAction: Action, Equatable, Codable {
  /// Something happened to the current user.
  case user(UserAction)
  /// Something happened to the directory of users.
  case directory(DirectoryAction)

  public func reduce(_ state: inout MainState) {
    switch self {
    case .user(let action): action.reduce(&state.user)
    case .directory(let action): action.reduce(&state.directory)
    }
  }
}
