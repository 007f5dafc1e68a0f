import Store

/// A forecast as Open-Meteo writes one. Any part may be missing or null.
struct ForecastDTO: Decodable {
  var current: Section<String, Double>?
  var daily: Section<[String?], [Double?]>?
  var hourly: Section<[String?], [Double?]>?

  /// The same variables come as single values for now, and as parallel arrays for days and hours.
  struct Section<Time: Decodable, Value: Decodable>: Decodable {
    private enum CodingKeys: String, CodingKey {
      case time
      case code = "weather_code"
      case temperature = "temperature_2m"
      case feelsLike = "apparent_temperature"
      case min = "temperature_2m_min"
      case max = "temperature_2m_max"
      case humidity = "relative_humidity_2m"
      case wind = "wind_speed_10m"
      case rain = "precipitation_probability"
      case maxRain = "precipitation_probability_max"
    }

    var time: Time?
    var code: Value?
    var temperature: Value?
    var feelsLike: Value?
    var min: Value?
    var max: Value?
    var humidity: Value?
    var wind: Value?
    var rain: Value?
    var maxRain: Value?

    /// One reading, made of what `pick` takes from each variable.
    func reading(at time: String?, pick: (Value) -> Double?) -> Reading {
      var reading = Reading()
      reading.time = time
      reading.code = code.flatMap(pick).flatMap { Int(exactly: $0) }
      reading.temperature = temperature.flatMap(pick)
      reading.feelsLike = feelsLike.flatMap(pick)
      reading.min = min.flatMap(pick)
      reading.max = max.flatMap(pick)
      reading.humidity = humidity.flatMap(pick)
      reading.wind = wind.flatMap(pick)
      reading.rain = (rain ?? maxRain).flatMap(pick)
      return reading
    }
  }
}

extension ForecastDTO.Section<String, Double> {
  var reading: Reading { reading(at: time) { $0 } }
}

extension ForecastDTO.Section<[String?], [Double?]> {
  /// A reading for each time. Where an array is too short, its values are unknown.
  func readings(upTo limit: Int) -> [Reading] {
    (time ?? []).prefix(limit).enumerated().map { index, time in
      reading(at: time) { index < $0.count ? $0[index] : nil }
    }
  }
}
