import Core

/// What can happen in the weather feature.
@nonexhaustive
public enum WeatherAction: Action, Equatable, Codable {
  case reset

  public func reduce(_ state: inout WeatherState) { state = WeatherState() }
}
