import Core
import Flow
import MW
import Store

/// The composition root: the one place where services, middlewares and the store meet.
struct App {
  /// Every feature. The browser runs them all, and a command those that it needs.
  static let features: [Feature] = [
    .currentUser,
    .directory,
    .batch,
    .undo,
    .weather,
    .browser,
    .remoteBrowser,
    .session,
  ]

  let dependencies: Dependencies
  let store: Store<MainAction>
  private let parts: [Feature.Parts]

  /// `adjust` lets a command add to the settings.
  init(
    _ invocation: Invocation, running features: [Feature],
    adjust: (inout Settings) throws -> Void = { _ in }
  ) async throws {
    var settings = try await Settings(withSource: invocation)
    try adjust(&settings)
    let dependencies = Dependencies(settings)
    self.dependencies = dependencies
    parts = try ([.tracing] + features).map { try $0.makeParts(dependencies) }
    store = Store(
      initState: MainState(),
      middlewares: parts.map {
        // A sign-out cancels the features' effects, so that no late reply brings their data back.
        $0.outlastsSignOut ? $0.middleware : SessionGuard([$0.middleware]).asAnyMiddleware
      })
  }

  var console: Console { Console(dependencies.settings) }

  /// Saves what the features keep between runs. Returns what could not be saved.
  func flush() async -> [String] {
    var problems: [String] = []
    for flush in parts.flatMap(\.flushes) {
      do { try await flush() } catch { problems.append("\(error)") }
    }
    return problems
  }
}
