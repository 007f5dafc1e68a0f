import Core
import Store

/// How one feature joins the app.
struct Feature: Sendable {
  typealias Flush = @Sendable () async throws -> Void

  struct Parts {
    let middlewares: [any Middleware<MainAction>]
    /// What to await before the app exits.
    var flushes: [Flush] = []
  }

  /// The files that it keeps for each source, and that a sign-out deletes.
  var privateFiles: [KeptFile] = []
  var outlastsSignOut: Bool = false
  let makeParts: @Sendable (Dependencies) throws -> Parts
}

/// The name of a file that a feature keeps, and of the one to which damaged contents are moved.
struct KeptFile: Sendable {
  let name: String
  let damagedName: String

  init(_ stem: String) { (name, damagedName) = ("\(stem).json", "\(stem).damaged.json") }
}
