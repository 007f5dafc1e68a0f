import Core

extension Command {
  static let undo: Command = Command(name: "undo", summary: "Not built yet") { _ in
    throw ModelError(message: "undo is not built yet.")
  }
}
