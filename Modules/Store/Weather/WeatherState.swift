import Core

/// The state of the weather feature.
public struct WeatherState: StateValue, Codable {}
