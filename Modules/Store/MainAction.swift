import Core

/// Everything that can happen in the app: a case a feature.
@nonexhaustive
public enum MainAction: ParentAction, Equatable, Codable {
  /// Something happened to the current user.
  case user(UserAction)
  /// Something happened to the directory of users.
  case directory(DirectoryAction)
  /// Something happened to a change of many users.
  case batch(BatchAction)
  /// Something happened to an undo.
  case undo(UndoAction)
  /// Something happened to the sign-in.
  case session(SessionAction)
  /// Something happened to the weather.
  case weather(WeatherAction)
  /// Something happened on a screen of the weather.
  case forecast(ScreenID, WeatherScreenAction)
  /// Something happened to the browser.
  case browser(BrowserAction)
  /// A step of an old recording, by the name that it had, and what it comes to today.
  case recorded(String, [MainAction])

  /// The features. A sign-out replaces each that has an `id`, which ends its effects.
  public struct Children: ChildGroup {
    package let user: Scope<MainAction, UserAction> = Scope(
      state: \.user, id: \.visit.number, embed: MainAction.user)
    package let directory: Scope<MainAction, DirectoryAction> = Scope(
      state: \.directory, id: \.visit.number, embed: MainAction.directory)
    package let batch: Scope<MainAction, BatchAction> = Scope(
      state: \.batch, id: \.visit.number, embed: MainAction.batch)
    package let undo: Scope<MainAction, UndoAction> = Scope(
      state: \.undo, id: \.visit.number, embed: MainAction.undo)
    package let session: Scope<MainAction, SessionAction> = Scope(
      state: \.session, embed: MainAction.session)
    package let weather: Scope<MainAction, WeatherAction> = Scope(
      state: \.weather, id: \.visit.number, embed: MainAction.weather)
    package let forecasts: KeyedScope<MainAction, WeatherScreenAction, ScreenID> = KeyedScope(
      stack: \.browser.screens, screen: BrowserRoute.forecast, sharing: \.weather,
      embed: MainAction.forecast)
    package let browser: Scope<MainAction, BrowserAction> = Scope(
      state: \.browser, sharing: \.directory, id: \.visit.number, embed: MainAction.browser)

    public init() {}
  }

  /// Whether all that was loaded must go. That is so at both ends of a sign-out, since a request
  /// made between them still has the tokens.
  package var endsSession: Bool {
    switch self {
    case .session(.signOutRequested), .session(.signedOut): true
    default: false
    }
  }

  public func update(_ state: inout MainState) {
    switch self {
    case .session where endsSession: state = MainState(after: state)
    case .directory(let action): state.browser.follow(action, in: state.directory)
    case .recorded(_, let actions): for action in actions { action.reduce(&state) }
    default: break
    }
  }
}
