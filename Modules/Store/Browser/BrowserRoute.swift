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
}
