import Core
import Foundation
import MW
import Store

extension Feature {
  static let browser: Feature = Feature(privateFiles: [.place]) { dependencies in
    let place = Persistence.place(in: try dependencies.storage(.place))
    return Parts(
      middlewares: [
        dependencies.history, BrowserMW(now: { .now }), SearchMW(), FormMW(),
        SessionGuard([place.asAnyMiddleware]),
      ],
      flushes: [place.flush])
  }

  /// What the browser adds for a server. A file is always at hand, lists whole records, and has no
  /// sign-in.
  static let remoteBrowser: Feature = Feature(privateFiles: [.offlineList]) { dependencies in
    let settings = dependencies.settings
    guard try settings.server != nil else { return Parts(middlewares: []) }
    let offlineList = Persistence.offlineList(in: try dependencies.storage(.offlineList))
    let (users, layout, _) = try dependencies.directory()
    let detail = DetailMW(net: users, layout: layout)
    let canSignIn = settings.fixedToken == nil && settings.secretHeaders.isEmpty
    // As the directory's own, it would save the list when a sign-out replaces that child.
    var middlewares: [any Middleware] = [SessionGuard([offlineList.asAnyMiddleware]), detail]
    if canSignIn { middlewares.append(SignInScreenMW()) }
    return Parts(middlewares: middlewares, flushes: [offlineList.flush])
  }
}

extension KeptFile {
  fileprivate static let place: KeptFile = KeptFile("browser")
  fileprivate static let offlineList: KeptFile = KeptFile("users")
}
