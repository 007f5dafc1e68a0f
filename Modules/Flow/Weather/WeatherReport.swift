import Foundation
import Store

/// The view of a forecast that a command prints.
struct WeatherReport {
  let location: Location
  let forecast: Forecast
  /// The forecast's age, if it is a saved one.
  let staleAge: TimeInterval?
  /// What stands before the point of another match, so that it can be typed.
  let pointPrefix: String

  func lines(style: TextStyle, showsHours: Bool) -> [String] {
    guard style != .json else { return [json.text] }
    let width = if case .terminal(let width, _) = style { width } else { 80 }
    let others = location.others.map {
      "  \($0.name.sanitized) (\(pointPrefix)\($0.coordinates.text))"
    }
    let blocks: [[String]] = [
      [style.bold(location.place.name.sanitized), staleAge.map(WeatherText.stale)]
        .compactMap(\.self) + forecast.currentLines,
      forecast.dailyLines,
      showsHours ? HourChart(forecast, width: width).lines : [],
      others.isEmpty ? [] : ["Other matches:"] + others,
      [WeatherText.credit, "Licence: CC BY 4.0, \(WeatherText.licence)"],
    ]
    return Array(blocks.filter { !$0.isEmpty }.joined(separator: [""]))
  }

  private var json: JSON {
    object(
      fields(of: location.place) + [
        ("units", JSON(forecast.units.rawValue)),
        ("stale", JSON(staleAge != nil)),
        ("age", JSON(staleAge?.rounded() ?? 0)),
        ("current", moment(forecast.current)),
        ("daily", JSON(forecast.daily.map(day))),
        ("hourly", JSON(forecast.hourly.map(moment))),
        ("others", JSON(location.others.map { object(fields(of: $0)) })),
        ("credit", JSON("\(WeatherText.credit) (CC BY 4.0, \(WeatherText.licence))")),
      ])
  }

  private func fields(of place: Place) -> [(String, JSON?)] {
    [
      ("place", JSON(place.name)), ("latitude", JSON(place.coordinates.latitude)),
      ("longitude", JSON(place.coordinates.longitude)),
    ]
  }

  private func moment(_ reading: Reading) -> JSON {
    object([
      ("time", reading.time.map(JSON.init)), ("temperature", reading.temperature.map(JSON.init)),
      ("code", reading.code.map(JSON.init)), ("feelsLike", reading.feelsLike.map(JSON.init)),
      ("humidity", reading.humidity.map(JSON.init)), ("wind", reading.wind.map(JSON.init)),
      ("rain", reading.rain.map(JSON.init)),
    ])
  }

  private func day(_ reading: Reading) -> JSON {
    object([
      ("date", reading.time.map(JSON.init)), ("min", reading.min.map(JSON.init)),
      ("max", reading.max.map(JSON.init)), ("code", reading.code.map(JSON.init)),
      ("rain", reading.rain.map(JSON.init)),
    ])
  }

  /// What is not known is null.
  private func object(_ members: [(String, JSON?)]) -> JSON {
    JSON(members: members.map { ($0, $1 ?? .null) })
  }
}
