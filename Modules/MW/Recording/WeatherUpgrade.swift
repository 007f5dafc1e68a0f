import Core
import Records
import Services
import Store

/// Up to version 0.2 the weather had no caches, and an action of its own for each reply.
///
/// A cache takes only the reply to a request that it has made, and numbers those from 1. So each old
/// reply becomes a request and its answer, and the lines must come in their order.
struct WeatherUpgrade {
  /// How many requests each cache has made since the last sign-out, which empties it.
  private var requests: [String: Int] = [:]

  static func state(_ old: RawJSON) -> RawJSON {
    guard let saved = old["weather"]?["saved"].flatMap(migrated) else { return old }
    var new = old
    new["weather"]?["saved"] = try? RawJSON(encoding: saved)
    return new
  }

  /// Nil if it is no old action of the weather.
  mutating func action(_ old: RawJSON) -> RawJSON? {
    guard let (feature, outer) = old.enumCase, let (name, payload) = outer["_0"]?.enumCase else {
      return nil
    }
    let value = payload["_0"]
    switch (feature, name) {
    case ("session", _):
      if (try? old.decode(MainAction.self, from: ""))?.endsSession == true { requests = [:] }
      return nil
    case ("weather", "restored"):
      let saved = value.flatMap(Self.migrated)
      guard value == nil || saved != nil else { return nil }
      let restored = Restored(saved, initial: SavedWeather())
      return try? RawJSON(encoding: MainAction.weather(.restored(restored)))
    case ("weather", "located"):
      guard let location = try? value?.decode(Location.self, from: "") else { return nil }
      return try? step(name, reply(location, for: location.query, in: "locations"))
    case ("weather", "forecastLoaded"):
      guard let entry = try? value?.decode(SavedWeatherVersion0.Entry.self, from: "") else {
        return nil
      }
      // A location that was used again had no action.
      return try? step(
        name,
        reply(entry.location, for: entry.location.query, in: "locations")
          + reply(entry.forecast, for: entry.query, in: "forecasts"))
    default:
      return nil
    }
  }

  private static func migrated(_ saved: RawJSON) -> SavedWeather? {
    try? saved.decode(SavedWeatherVersion0.self, from: "").migrated
  }

  private func step(_ name: String, _ actions: [RawJSON]) -> RawJSON {
    .case("recorded", RawJSON(text: name), RawJSON(elements: actions))
  }

  /// A cache's actions as a recording holds them: the key is wanted anew, and its value arrives.
  private mutating func reply(_ value: some Encodable, for key: some Encodable, in cache: String)
    throws -> [RawJSON]
  {
    requests[cache, default: 0] += 1
    let (key, value) = try (RawJSON(encoding: key), RawJSON(encoding: value))
    let update = #""now": [0, 0], "staleAfter": [0, 0], "keepBytes": \#(Int32.max)"#
    let received = #""request": \#(requests[cache, default: 0]), "now": [0, 0]"#
    return [
      #"{"update": {"wanted": [], \#(update)}}"#,
      #"{"update": {"wanted": [\#(key)], \#(update)}}"#,
      #"{"received": {"_0": \#(key), "value": \#(value), \#(received)}}"#,
    ].map { .case("weather", .case(cache, RawJSON(valid: #"{"event": \#($0)}"#.utf8))) }
  }
}
