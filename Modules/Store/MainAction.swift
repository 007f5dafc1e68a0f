import Core

/// Everything that can happen in the app: a case a feature.
@nonexhaustive
public enum MainAction: Action, Equatable, Codable {
  /// Something happened to the current user.
  case user(UserAction)
  /// Something happened to the directory of users.
  case directory(DirectoryAction)
  /// Something happened to a change of many users.
  case batch(BatchEvent)
  /// Something happened to an undo.
  case undo(UndoAction)
  /// Something happened to the sign-in.
  case session(SessionAction)
  /// Something happened to the weather.
  case weather(WeatherAction)
  /// Something happened to the browser.
  case browser(BrowserAction)
  /// Something happened on one of its screens.
  case screen(ScreenAction)

  /// Whether all that was loaded must go. That is so at both ends of a sign-out, since a request
  /// made between them still has the tokens.
  package var endsSession: Bool {
    switch self {
    case .session(.signOutRequested), .session(.signedOut): true
    default: false
    }
  }

  public func reduce(_ state: inout MainState) {
    if endsSession { state = MainState() }
    switch self {
    case .user(let action): action.reduce(&state.user)
    case .directory(let action):
      let ended = action.endedWrite.flatMap { state.directory.saves[$0] }
      action.reduce(&state.directory)
      state.browser.follow(action, in: state.directory, ended: ended)
    case .batch(let event): event.action.reduce(&state.batch)
    case .undo(let action): action.reduce(&state.undo)
    case .session(let action): action.reduce(&state.session)
    case .weather(let action): action.reduce(&state.weather)
    case .browser(let action):
      action.reduce(&state.browser)
      action.reduceReleased(&state.directory)
    case .screen(let action): action.reduce(&state)
    }
  }
}
