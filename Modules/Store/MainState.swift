import Core

/// The whole state of the app: a property a feature.
public struct MainState: StateValue, Codable {
  /// The current user.
  public internal(set) var user: ModelWrapper<UserModel> = .initialize
  /// Every other user that has been loaded.
  public internal(set) var directory: DirectoryState = DirectoryState()
  /// The latest change of many users.
  package internal(set) var batch: BatchState = BatchState()
  /// The latest undo.
  public internal(set) var undo: UndoState = UndoState()
  /// Who is signed in.
  public internal(set) var session: SessionState = SessionState()
  /// Locations and their forecasts.
  public internal(set) var weather: WeatherState = WeatherState()
  /// The browser's screens and alerts.
  public internal(set) var browser: BrowserState = BrowserState()
  var visit: Visit = Visit()

  /// Creates the state in which nothing has been loaded.
  public init() {}

  /// The state after a sign-out. Only how that stands is kept.
  init(after old: MainState) {
    session.isSigningOut = old.session.isSigningOut
    visit.number = old.visit.number + 1
  }
}

/// The time between two sign-outs. It tells one user's children from the next one's.
struct Visit: Equatable, Codable, Sendable {
  var number: Int = 0

  /// It is an identity and no content, so a state that has been cleared equals a new one.
  static func == (left: Self, right: Self) -> Bool { true }
}
