import Core
import Flow
import Store

/// How one feature joins the app.
struct Feature: Sendable {
  typealias Flush = @Sendable () async throws -> Void

  struct Parts {
    /// Each goes to the declared child of its action type.
    let middlewares: [any Middleware]
    /// What to await before the app exits.
    var flushes: [Flush] = []
  }

  var commands: [Command] = []
  /// The keys that open its screens in the browser.
  var shortcuts: [Shortcut] = []
  /// The files that it keeps for each source, and that a sign-out deletes.
  var privateFiles: [KeptFile] = []
  let makeParts: @Sendable (Dependencies) throws -> Parts
}

/// A file that a feature keeps.
struct KeptFile: Sendable {
  private let stem: String

  init(_ stem: String) { self.stem = stem }

  var name: String { "\(stem).json" }

  /// Whether a name is this file's, or that of a copy which was set aside, as `users.kept-2.json` is.
  func owns(_ name: String) -> Bool { name.hasPrefix("\(stem).") && name.hasSuffix(".json") }
}
