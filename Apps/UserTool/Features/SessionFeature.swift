import Core
import MW
import Store

extension Feature {
  /// Signing in and out. A file has neither.
  static let session: Feature = Feature(outlastsSignOut: true) { dependencies in
    guard let server = try dependencies.settings.server else { return Parts(middlewares: []) }
    let files = App.features.flatMap(\.privateFiles).flatMap { [$0.name, $0.damagedName] }
    let session = try SessionMW(
      oauth: dependencies.oauth(for: server),
      credentials: dependencies.settings.credentials(for: server),
      settings: dependencies.settings.oauth, caches: files.map(dependencies.settings.sourceFile))
    return Parts(middlewares: [Scope.session.lift(session)])
  }
}
