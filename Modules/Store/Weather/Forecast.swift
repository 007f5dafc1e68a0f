import Foundation

/// The weather at one point, as it was forecast at one time.
public struct Forecast: Equatable, Codable, Sendable {
  /// What its temperatures and speeds are measured in.
  public let units: Units
  /// When it arrived.
  public let time: Date
  /// The weather at that time.
  public package(set) var current: Reading = Reading()
  /// Up to five days, from that day on.
  public package(set) var daily: [Reading] = []
  /// Up to 24 hours, from that hour on.
  public package(set) var hourly: [Reading] = []

  package init(units: Units, time: Date) { (self.units, self.time) = (units, time) }
}

/// What a forecast is asked for by. It holds the location, so a saved forecast needs nothing else.
public struct ForecastQuery: Hashable, Codable, Sendable {
  /// Where it is for.
  public let location: Location
  /// What it is measured in.
  public let units: Units

  package init(for location: Location, in units: Units) {
    (self.location, self.units) = (location, units)
  }

  /// A place that has been found again is the same.
  public static func == (left: Self, right: Self) -> Bool {
    left.location.query == right.location.query && left.location.place == right.location.place
      && left.units == right.units
  }

  public func hash(into hasher: inout Hasher) { hasher.combine(location.query) }
}

/// The weather of a moment, an hour or a day. Nil is unknown.
public struct Reading: Equatable, Codable, Sendable {
  /// The place's own time, as `2026-10-03T12:30`, or for a day `2026-10-03`.
  public var time: String?
  /// The WMO code for the state of the sky.
  public var code: Int?
  /// The air's temperature.
  public var temperature: Double?
  /// The temperature as it feels, given wind and humidity.
  public var feelsLike: Double?
  /// A day's lowest temperature.
  public var min: Double?
  /// A day's highest temperature.
  public var max: Double?
  /// The relative humidity, in percent.
  public var humidity: Double?
  /// The wind's speed.
  public var wind: Double?
  /// The chance of rain or snow, in percent.
  public var rain: Double?

  package init() {}
}

/// A system of measurement.
public enum Units: String, CaseIterable, Codable, Sendable {
  /// Degrees Celsius and kilometres an hour.
  case metric
  /// Degrees Fahrenheit and miles an hour.
  case imperial
}
