import Core

/// The whole state of the app: a property a feature.
public struct MainState: StateValue, Codable {
  /// The current user.
  public internal(set) var user: ModelWrapper<UserModel> = .initialize
  /// Every other user that has been loaded.
  public internal(set) var directory: DirectoryState = DirectoryState()

  /// Creates the state in which nothing has been loaded.
  public init() {}
}
