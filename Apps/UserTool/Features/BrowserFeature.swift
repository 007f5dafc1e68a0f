import Core
import Foundation
import MW
import Store

extension Feature {
  static let browser: Feature = Feature(privateFiles: [.place]) { dependencies in
    let place = Persistence.place(in: try dependencies.storage(.place))
    return Parts(
      middlewares: [
        dependencies.history, BrowserMW(now: { .now }), SearchMW(), KeyedScope.form.lift(FormMW()),
        place,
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
    return Parts(
      middlewares: [offlineList, detail] + (canSignIn ? [SignInScreenMW()] : []),
      flushes: [offlineList.flush])
  }
}

extension KeptFile {
  fileprivate static let place: KeptFile = KeptFile("browser")
  fileprivate static let offlineList: KeptFile = KeptFile("users")
}
