import Core

extension Command {
  static let login: Command = Command(name: "login", summary: "Not built yet") { _ in
    throw ModelError(message: "login is not built yet.")
  }
}
