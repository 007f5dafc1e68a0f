import Core
import CoreInspector
import Flow
import Store

/// The composition root: the one place where services, middlewares and the store meet.
struct App {
  /// Every feature. The browser runs them all, and a command those that it needs.
  static let features: [Feature] = [
    .currentUser,
    .directory,
    .batch,
    .undo,
    .session,
    .weather,
    .browser,
    .remoteBrowser,
  ]

  let dependencies: Dependencies
  let store: Store<MainAction>
  private var flushes: [Feature.Flush] = []

  /// `adjust` lets a command add to the settings.
  init(
    _ invocation: Invocation, running features: [Feature],
    adjust: (inout Settings) throws -> Void = { _ in }
  ) async throws {
    var settings = try await Settings(withSource: invocation)
    try adjust(&settings)
    dependencies = Dependencies(settings)

    var middlewares: [any Middleware<MainAction>] = []
    for feature in [.tracing] + features {
      let parts = try feature.makeParts(dependencies)
      middlewares.append(AnyMiddleware<MainAction>(lifting: parts.middlewares))
      flushes += parts.flushes
    }
    let trace = try invocation.traceFile.open(settings)
    store = Store(initState: MainState(), middlewares: middlewares, trace: trace)
  }

  var presenter: CommandPresenter {
    CommandPresenter(store: store, console: Console(dependencies.settings))
  }

  /// Saves what the features keep between runs. Returns what could not be saved.
  func flush() async -> [String] {
    var problems: [String] = []
    for flush in flushes {
      do { try await flush() } catch { problems.append("\(error)") }
    }
    return problems
  }
}
