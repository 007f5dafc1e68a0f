import Core
import LiveServices
import MW
import Store

extension Feature {
  /// Signing in and out. A file has neither.
  static let session: Feature = Feature(commands: [.login, .logout]) { dependencies in
    guard let server = try dependencies.settings.server else { return Parts(middlewares: []) }
    let files = try dependencies.settings.sourceFiles(App.features.flatMap(\.privateFiles))
    let session = try SessionMW(
      oauth: dependencies.oauth(for: server),
      credentials: dependencies.settings.credentials(for: server),
      settings: dependencies.settings.oauth, caches: files)
    return Parts(middlewares: [session])
  }
}
