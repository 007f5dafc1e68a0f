import Core

/// What can happen on the weather screen.
public enum WeatherScreenAction: Action, Equatable, Codable {
  case nextTab, previousDay, nextDay
  case reload, locate, switchUnits
  case allow, deny
  /// Tells the parent what to ask of the weather.
  case asked(WeatherAction)

  public func reduce(_ screen: inout WithShared<WeatherScreen, WeatherState>) {
    guard screen.allows(self) else { return }
    switch self {
    case .nextTab: screen.tab = [.now: .days, .days: .hours][screen.tab] ?? .now
    case .previousDay: screen.chosenDay = screen.day - 1
    case .nextDay: screen.chosenDay = screen.day + 1
    default: break
    }
  }
}
