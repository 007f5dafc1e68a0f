import Core
import LiveServices
import MW
import Store

extension Feature {
  /// Signing in and out. A file has neither.
  static let session: Feature = Feature(commands: [.login, .logout]) { dependencies in
    guard let server = try dependencies.settings.server else { return Parts(middlewares: []) }
    let (settings, files) = (dependencies.settings, App.features.flatMap(\.privateFiles))
    let session = try SessionMW(
      oauth: dependencies.oauth(for: server),
      credentials: settings.credentials(for: server),
      settings: settings.oauth, listingCaches: { try settings.sourceFiles(files) })
    return Parts(middlewares: [session])
  }
}
