import Core

/// What can happen to the current user.
@nonexhaustive
public enum UserAction: Action, Equatable, Codable {
  /// Asks for the current user.
  case getUserData
  /// The user arrived.
  case receiveUser(UserModel)
  /// The user could not be loaded.
  case receiveError(ModelError)

  public func reduce(_ state: inout ModelWrapper<UserModel>) {
    switch self {
    case .getUserData: state = .loading
    case .receiveUser(let user): state = .result(user)
    case .receiveError(let error): state = .error(error)
    }
  }
}
