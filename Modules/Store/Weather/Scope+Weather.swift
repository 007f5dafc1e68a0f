import Core

extension Scope<MainAction, WeatherAction> {
  /// The weather's place in the app.
  public static var weather: Self {
    Scope(state: \.weather, embed: { .weather($0) }) {
      if case .weather(let action) = $0 { action } else { nil }
    }
  }
}
