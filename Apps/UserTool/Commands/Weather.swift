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
    var query = try PlaceQuery(invocation)
    let units = try Units(invocation)
    let features: [Feature] = invocation.has(.user) ? [.directory, .weather] : [.weather]
    // Typing the command is the permission.
    let app = try await App(invocation, running: features) { $0.locationPermission = .allowed }
    if let id = invocation[.user] { query = PlaceQuery(user: try await app.presenter.user(id: id)) }
    try await app.presenter.showWeather(
      .requested(query, units, at: .now), showsHours: invocation.has(.hourly), pointPrefix: "--at ")
  }
}

extension PlaceQuery {
  /// What PLACE or `--at` says. A PLACE may be a point, too. It is empty with `--user`.
  fileprivate init(_ invocation: Invocation) throws {
    self.init(name: invocation.operands.joined(separator: " "))
    guard [name, invocation[.user], invocation[.at]].count(where: { $0 != nil }) == 1 else {
      throw ModelError(.invalidInput, "Give one of PLACE, --user ID and --at LAT,LON.")
    }
    let isPoint = name?.wholeMatch(of: /-?[0-9.]+ ?, ?-?[0-9.]+/) != nil
    guard let text = isPoint ? name : invocation[.at] else { return }
    let degrees = text.components(separatedBy: ",")
      .map { Double($0.trimmingCharacters(in: .whitespaces)) ?? .nan }
    guard degrees.count == 2, let point = Coordinates(latitude: degrees[0], longitude: degrees[1])
    else {
      throw ModelError(
        .invalidInput, "A point is LAT,LON, from -90 to 90 and from -180 to 180, not \"\(text)\".")
    }
    self = PlaceQuery(coordinates: point)
  }
}

extension Units {
  fileprivate init(_ invocation: Invocation) throws {
    let text = invocation[.units] ?? "metric"
    guard let units = Units(rawValue: text.lowercased()) else {
      throw ModelError(unknown: "unit", text, among: Units.allCases.map(\.rawValue))
    }
    self = units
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
