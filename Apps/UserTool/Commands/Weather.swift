import Core

extension Command {
  static let weather: Command = Command(name: "weather", summary: "Not built yet") { _ in
    throw ModelError(message: "weather is not built yet.")
  }
}
