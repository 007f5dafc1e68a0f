/// Why saved data that is whole has to be set aside before it is replaced.
enum ReasonToKeep {
  case unread([String])
  case otherWriter
  case clash
  case changedByGate

  var error: ModelError {
    let (code, cause, remedy) =
      switch self {
      case .unread(let paths):
        ("unread", "held \(paths.summary), which no field reads", "Add a migration that reads it.")
      case .otherWriter:
        (
          "conflict", "was changed by another process or store",
          "Give each writer a storage of its own."
        )
      case .clash:
        (
          "conflict", "held something that a change made during the load replaced",
          "Take it from that copy."
        )
      case .changedByGate:
        ("unrestored", "was changed by a middleware on its way in", "Let `restored` pass as it is.")
      }
    return ModelError(
      message: "The saved state \(cause). A copy was set aside before it was replaced. \(remedy)",
      code: code)
  }
}

extension [String] {
  /// The first few paths, in an order that is the same in every run.
  package var summary: String {
    sorted().prefix(3).joined(separator: ", ") + (count > 3 ? " and \(count - 3) more" : "")
  }
}
