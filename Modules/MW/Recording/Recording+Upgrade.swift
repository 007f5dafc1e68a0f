import Core
import Foundation
import Records
import Services
import Store

extension Recording<MainAction> {
  /// Reads a recording that any release of the app has made. Each of its lines stays one step.
  public init(upgrading data: Data) throws {
    let newline = UInt8(ascii: "\n")
    let firstState = try RawJSON(encoding: MainState())
    var weather = WeatherUpgrade()
    let lines = data.split(separator: newline, omittingEmptySubsequences: false).map { bytes in
      // A line that is cut or damaged is left for the reader to explain.
      guard var line = try? RawJSON(Data(bytes), from: "The line") else { return bytes }
      if let state = line["state"] {
        line["state"] = Upgrade.state(WeatherUpgrade.state(state), like: firstState)
      }
      if let action = line["action"] {
        line["action"] = weather.action(action) ?? Upgrade.action(action)
      }
      return line.data
    }
    try self.init(Data(lines.joined(separator: [newline])))
  }
}

/// Only this folder knows the actions of earlier releases. When an action is renamed or goes, add its
/// old name here, and never use that name again.
private enum Upgrade {
  /// Gives the features, and their fields, that did not exist yet their first values.
  static func state(_ old: RawJSON, like first: RawJSON, depth: Int = 2) -> RawJSON {
    // The key of a `ModelWrapper` is its case, and no field.
    guard depth > 0, old.isObject, first["initialize"] == nil else { return old }
    var new = old
    for (key, value) in first.members {
      new[key] = old[key].map { state($0, like: value, depth: depth - 1) } ?? value
    }
    return new
  }

  static func action(_ old: RawJSON) -> RawJSON {
    guard let (feature, payload) = old.enumCase, let inner = payload["_0"] else { return old }
    let new: RawJSON? =
      switch feature {
      case "browser": browser(inner)
      case "screen": screen(inner)
      case "batch": inner["action"].map { .case("batch", $0) }
      default: nil
      }
    return new ?? old
  }

  /// Version 0.1 repeated in the browser what happened to the directory, and replaced a form whole.
  private static func browser(_ old: RawJSON) -> RawJSON? {
    guard let (name, payload) = old.enumCase else { return nil }
    let value = payload["_0"] ?? .null
    func step(_ actions: RawJSON...) -> RawJSON {
      .case("recorded", RawJSON(text: name), RawJSON(elements: actions))
    }
    switch name {
    case "loadBegan":
      return step(.case("browser", .case("started")))
    case "loadFinished":
      return value["loadedAt"].map { step(.case("directory", .case("listDated", $0))) }
    case "listRestored":
      return .case("directory", old)
    case "loadFailed", "saveBegan", "saveConfirmed", "saveFailed":
      return step()
    case "edited":
      return step(.case("browser", .case("closed")), .case("browser", .case("opened", value)))
    case "opened":
      return value["weather"]?["_0"].map { user in
        let screen = RawJSON(members: [
          ("user", user), ("tab", RawJSON(text: "Now")), ("chosenDay", RawJSON(valid: "0".utf8)),
        ])
        return .case("browser", .case("opened", .case("forecast", screen)))
      }
    case "alerted":
      var alert = value
      alert["actions"] = value["actions"].map { RawJSON(elements: $0.members.map { action($1) }) }
      return .case("browser", .case("alerted", alert))
    default:
      return nil
    }
  }

  /// Version 0.2 had one action for all screens.
  private static func screen(_ old: RawJSON) -> RawJSON? {
    guard let id = old["id"], let (kind, payload) = old["kind"]?.enumCase else { return nil }
    switch kind {
    case "form": return payload["_0"].map { .case("browser", .case("form", id, $0)) }
    case "weather": return payload["_0"].map { .case("forecast", id, $0) }
    case "columnsMoved":
      return .case("browser", .case("columns", id, RawJSON(members: [("moved", payload)])))
    case "dismissed": return .case("browser", .case("dismissed", id))
    default: return nil
    }
  }
}
