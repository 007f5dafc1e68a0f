import Core
import Flow
import Foundation
import LiveServices
import Services
import Store

extension Command {
  static let weather: Command = Command(
    name: "weather", operands: "[PLACE]", arity: 0...Int.max,
    summary: "Show the weather now and for five days",
    details: "Give one of PLACE, --user and --at. The location is sent to Open-Meteo.",
    options: [.user, .at, .hourly, .units],
    examples: [
      "weather Portland, Maine", "weather --user 3 --hourly",
      "weather --at -33.87,151.21 --units imperial",
    ]
  ) { invocation in
    let (typed, units) = (try invocation.typedPlace, try invocation.units)
    // Typing the command is the permission.
    let middlewares = try invocation.makeWeatherMiddlewares(permission: .allowed)
    // Only --user needs a source of users.
    let store =
      try invocation.has(.user)
      ? invocation.makeStore(adding: middlewares)
      : Store(initState: MainState(), middlewares: invocation.makeTracing() + middlewares)
    let presenter = WeatherPresenter(store: store, console: invocation.makeConsole())
    let query =
      if let id = invocation[.user] { try await presenter.query(userID: id) } else { typed }
    try await presenter.show(query, in: units, showsHours: invocation.has(.hourly), at: .now)
  }
}

extension Invocation {
  /// What PLACE or `--at` says. A PLACE may be a point, too. It is empty with `--user`.
  fileprivate var typedPlace: PlaceQuery {
    get throws {
      let named = PlaceQuery(name: operands.joined(separator: " "))
      guard [named.name, self[.user], self[.at]].count(where: { $0 != nil }) == 1 else {
        throw ModelError(.invalidInput, "Give one of PLACE, --user ID and --at LAT,LON.")
      }
      let isPoint = named.name?.wholeMatch(of: /-?[0-9.]+ ?, ?-?[0-9.]+/) != nil
      guard let text = isPoint ? named.name : self[.at] else { return named }
      let degrees = text.components(separatedBy: ",")
        .map { Double($0.trimmingCharacters(in: .whitespaces)) ?? .nan }
      guard degrees.count == 2, let point = Coordinates(latitude: degrees[0], longitude: degrees[1])
      else {
        throw ModelError(
          .invalidInput,
          "A point is LAT,LON, from -90 to 90 and from -180 to 180, not \"\(text)\".")
      }
      return PlaceQuery(coordinates: point)
    }
  }

  fileprivate var units: Units {
    get throws {
      let text = self[.units] ?? "metric"
      if let units = Units(rawValue: text.lowercased()) { return units }
      throw ModelError(unknown: "unit", text, among: Units.allCases.map(\.rawValue))
    }
  }
}

extension Option {
  fileprivate static let user: Option = Option(
    name: "--user", value: "ID", summary: "Where this user is")
  fileprivate static let at: Option = Option(
    name: "--at", value: "LAT,LON", summary: "At this point, in degrees north and east")
  fileprivate static let hourly: Option = Option(
    name: "--hourly", summary: "Add a chart of the next 24 hours")
  fileprivate static let units: Option = Option(
    name: "--units", value: "metric|imperial", summary: "The units (default: metric)")
}
