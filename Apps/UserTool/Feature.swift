import Core
import Store

/// How one feature joins the app.
struct Feature: Sendable {
  struct Parts {
    let middleware: AnyMiddleware<MainAction>
    /// What to await before the app exits.
    let flushes: [@Sendable () async throws -> Void]
    let outlastsSignOut: Bool

    init(
      _ middlewares: [any Middleware<MainAction>],
      flushes: [@Sendable () async throws -> Void] = [], outlastsSignOut: Bool = false
    ) {
      middleware = AnyMiddleware(middlewares)
      (self.flushes, self.outlastsSignOut) = (flushes, outlastsSignOut)
    }
  }

  /// The files that it keeps for each source, and that a sign-out deletes.
  var privateFiles: [KeptFile] = []
  let makeParts: @Sendable (Dependencies) throws -> Parts
}

/// The name of a file that a feature keeps, and of the one to which damaged contents are moved.
struct KeptFile: Sendable {
  let name: String
  let damagedName: String

  init(_ stem: String) { (name, damagedName) = ("\(stem).json", "\(stem).damaged.json") }
}
