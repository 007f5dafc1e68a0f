import Core
import Flow
import Foundation
import LiveServices
import MW
import Services
import Store

/// The only place where live services, middlewares and the store meet.
extension Invocation {
  /// Makes the app's store. A command adds the middlewares that only it needs.
  func makeStore(adding extra: [AnyMiddleware<MainAction>] = []) throws -> Store<MainAction> {
    let session = try makeSessionWiring()
    let users = try makeUserService(authorizedBy: session)
    let undo = try makeUndoWiring(users: users)
    let features = [
      UserMW(net: users).asAnyMiddleware,
      Scope.directory.lift(DirectoryMW(net: undo.journaledUsers)),
      undo.middleware,
    ]
    return Store<MainAction>(
      initState: MainState(),
      middlewares: try makeTracing() + session.middlewares(guarding: features + extra))
  }

  func makeConsole() -> Console {
    let printer = Printer(
      canSpin: StandardStream.error.isTerminal && !isDumbTerminal && !has(.verbose))
    return Console(style: textStyle, show: printer.print, tell: printer.tell, spin: printer.spin)
  }

  func makeDirectoryPresenter() throws -> DirectoryPresenter {
    DirectoryPresenter(store: try makeStore(), console: makeConsole())
  }

  private func makeUserService(authorizedBy session: SessionWiring) throws -> any UserService {
    let timeout = try timeout
    switch try source {
    case .server(let url):
      let netProvider = NetProvider(baseURL: url, timeout: timeout)
      return UserNetProvider(netProvider: try session.authorizing(netProvider))
    case .file(let path):
      return UserFileProvider(file: AtomicFile(path: path))
    case .sample:
      let file = ownFile("users.json")
      StandardStream.error.write("Using \(file.name.sanitized) (change it with --source)\n")
      return UserFileProvider(file: file, seed: Data(PackageResources.sample_users_json))
    }
  }
}
