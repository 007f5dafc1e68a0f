import Store

/// The hours as bars of temperature and rain, with figures under them. A `?` is unknown.
struct HourChart {
  private static let levels: [Character] = Array("▁▂▃▄▅▆▇█")
  private static let margin: Int = 5

  private let forecast: Forecast
  /// How many cells an hour takes.
  private let cells: Int

  init(_ forecast: Forecast, width: Int) {
    self.forecast = forecast
    cells = min(max((width - Self.margin) / 24, 1), 3)
  }

  var lines: [String] {
    guard !forecast.hourly.isEmpty else { return ["The hours are unknown."] }
    let known = forecast.hourly.compactMap(\.temperature)
    let rows = [
      ("Temp", bars(\.temperature, from: known.min() ?? 0, to: known.max() ?? 0)),
      (forecast.units.degrees, figures { whole($0.temperature) }),
      ("Rain", bars(\.rain, from: 0, to: 100)),
      ("%", figures { whole($0.rain) }),
      ("Hour", figures { $0.time.map { String($0.dropFirst(11).prefix(2)).sanitized } }),
    ]
    return rows.map { $0.fitted(to: Self.margin) + $1.replacing(/\s+$/, with: "") }
  }

  private func bars(_ value: (Reading) -> Double?, from low: Double, to high: Double) -> String {
    forecast.hourly.map(value).map { value in
      guard let value else { return "?".fitted(to: cells) }
      let level = Int(exactly: ((value - low) / (high - low) * 7).rounded(.up)) ?? 0
      return String(repeating: Self.levels[min(max(level, 0), 7)], count: cells)
    }.joined()
  }

  /// A figure for every few hours, as far apart as a figure is wide.
  private func figures(_ text: (Reading) -> String?) -> String {
    let step = cells == 1 ? 4 : 2
    return stride(from: 0, to: forecast.hourly.count, by: step)
      .map { (text(forecast.hourly[$0]) ?? "?").fitted(to: step * cells) }.joined()
  }

  private func whole(_ value: Double?) -> String? {
    value.map { WeatherText.amount($0.rounded(), "") }
  }
}
