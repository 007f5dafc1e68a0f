import Foundation
import Store

/// How the weather's views put values into words. What is not known is called unknown.
enum WeatherText {
  /// The data's licence wants these two wherever the data is shown.
  static let credit: String = "Weather data by https://open-meteo.com/"
  static let licence: String = "https://creativecommons.org/licenses/by/4.0/"
  static let unknown: String = "unknown"

  private static let weekdays: [String] = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"]
  private static let skies: [Int: String] = [
    0: "Clear", 1: "Mainly clear", 2: "Partly cloudy", 3: "Overcast", 45: "Fog", 48: "Freezing fog",
    51: "Light drizzle", 53: "Drizzle", 55: "Heavy drizzle",
    56: "Light freezing drizzle", 57: "Freezing drizzle",
    61: "Light rain", 63: "Rain", 65: "Heavy rain", 66: "Light freezing rain", 67: "Freezing rain",
    71: "Light snow", 73: "Snow", 75: "Heavy snow", 77: "Snow grains",
    80: "Light showers", 81: "Showers", 82: "Heavy showers",
    85: "Light snow showers", 86: "Snow showers",
    95: "Thunderstorm", 96: "Strong thunderstorm", 99: "Heavy thunderstorm",
  ]

  static func amount(_ value: Double?, _ unit: String) -> String {
    value.map { JSON($0).text + unit } ?? unknown
  }

  static func sky(_ code: Int?) -> String {
    guard let code else { return unknown }
    return skies[code] ?? "\(unknown) (code \(code))"
  }

  /// `2026-10-03T12:30` as `Sat 10-03 12:30`. It is the place's time, so no zone is applied.
  static func time(_ text: String?) -> String {
    guard let text, let day = try? Date(text.prefix(10) + "T00:00:00Z", strategy: .iso8601)
    else { return unknown }
    let weekday = Calendar(identifier: .gregorian).dateComponents(in: .gmt, from: day).weekday ?? 1
    return "\(weekdays[weekday - 1]) \(text.dropFirst(5).replacing("T", with: " "))".sanitized
  }

  static func stale(age: TimeInterval) -> String { "Stale: saved \(age.ago)." }
}

extension Units {
  var degrees: String { self == .metric ? "°C" : "°F" }
  var speed: String { self == .metric ? " km/h" : " mph" }
}
