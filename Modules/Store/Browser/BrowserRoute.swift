import Core

/// A screen that can stand above the browser's list, with its state.
@nonexhaustive
public enum BrowserRoute: Equatable, Codable, Sendable {
  /// The list, with the keys going to its search field.
  case search
  /// The selected user.
  case detail
  /// A user who is being added or edited.
  case form(UserForm)
  /// The weather where a user is.
  case forecast(WeatherScreen)
  /// The choice of the list's columns and order, with the cursor on a row.
  case columns(row: Int)
  /// The keys.
  case help

  /// Only recordings of version 0.1 hold this.
  case weather(UserModel)
}

/// Something that happened on one of the browser's screens.
public struct ScreenAction: Action, Equatable, Codable {
  package enum Kind: Equatable, Codable, Sendable {
    case form(FormAction)
    case weather(WeatherScreenAction)
    case columnsMoved(row: Int)
    case dismissed
  }

  package let id: ScreenID
  package let kind: Kind

  package init(_ id: ScreenID, _ kind: Kind) { (self.id, self.kind) = (id, kind) }

  public func reduce(_ state: inout MainState) {
    switch kind {
    case .form(let action):
      action.reduce(ifPresent: &state.browser.screens[id: id][case: .form])
    case .weather(let action):
      action.reduce(
        ifPresent: &state.browser.screens[id: id][case: .forecast], sharing: state.weather)
    case .columnsMoved(let row): state.browser.screens[id: id] = .columns(row: row)
    case .dismissed: state.browser.screens.pop(from: id)
    }
  }
}

extension MainAction {
  /// Which screen this is for and what happened there, for the `extract` of a screen's scope.
  var onScreen: (ScreenID, ScreenAction.Kind)? {
    if case .screen(let action) = self { (action.id, action.kind) } else { nil }
  }
}
