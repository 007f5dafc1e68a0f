import Store

/// The blocks of text that the command and the screen share.
extension Forecast {
  var currentLines: [String] {
    card(
      WeatherText.time(current.time),
      [
        "Sky": WeatherText.sky(current.code),
        "Temperature": "\(degrees(current.temperature)), feels \(degrees(current.feelsLike))",
        "Humidity": WeatherText.amount(current.humidity, "%"),
        "Wind": WeatherText.amount(current.wind, units.speed),
      ])
  }

  func dayLines(_ day: Reading, title: String) -> [String] {
    card(
      title,
      [
        "Sky": WeatherText.sky(day.code), "Low": degrees(day.min), "High": degrees(day.max),
        "Rain": WeatherText.amount(day.rain, "%"),
      ])
  }

  /// It is never cut to fit, since that would cut figures.
  var dailyLines: [String] {
    guard !daily.isEmpty else { return ["The days are unknown."] }
    let rows =
      [["DAY", "LOW", "HIGH", "RAIN", "SKY"]]
      + daily.map {
        [
          WeatherText.time($0.time), degrees($0.min), degrees($0.max),
          WeatherText.amount($0.rain, "%"), WeatherText.sky($0.code),
        ]
      }
    return rows.map(Table(measuring: rows, width: .max).line)
  }

  private func degrees(_ value: Double?) -> String { WeatherText.amount(value, units.degrees) }

  private func card(_ title: String, _ fields: KeyValuePairs<String, String>) -> [String] {
    [title] + fields.map { "  \($0.fitted(to: 13))\($1)" }
  }
}
