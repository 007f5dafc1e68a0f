import Core

extension Command {
  static let replay: Command = Command(name: "replay", summary: "Not built yet") { _ in
    throw ModelError(message: "replay is not built yet.")
  }
}
