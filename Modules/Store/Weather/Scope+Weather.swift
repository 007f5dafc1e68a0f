import Core

extension Scope<MainAction, WeatherAction> {
  /// The weather's place in the app.
  public static let weather: Scope = Scope(state: \.weather, embed: { .weather($0) }) {
    if case .weather(let action) = $0 { action } else { nil }
  }
}
