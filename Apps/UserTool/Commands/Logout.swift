import Core

extension Command {
  static let logout: Command = Command(name: "logout", summary: "Not built yet") { _ in
    throw ModelError(message: "logout is not built yet.")
  }
}
