import Core
import Flow
import Foundation
import LiveServices
import MW
import Services
import Store

/// The only place where live services, middlewares and the store meet.
extension Invocation {
  func makeStore() throws -> Store<MainAction> {
    let users = try makeUserService()
    return Store<MainAction>(
      initState: MainState(),
      middlewares: [
        UserMW(net: users).asAnyMiddleware,
        Scope.directory.lift(DirectoryMW(net: users)),
      ])
  }

  func makeConsole() -> Console {
    let printer = Printer(canSpin: StandardStream.error.isTerminal && !isDumbTerminal)
    return Console(style: textStyle, show: printer.print, spin: printer.spin)
  }

  func makeDirectoryPresenter() throws -> DirectoryPresenter {
    DirectoryPresenter(store: try makeStore(), console: makeConsole())
  }

  private func makeUserService() throws -> any UserService {
    let timeout = try timeout
    switch try source {
    case .server(let url):
      var netProvider: any NetService = NetProvider(baseURL: url, timeout: timeout)
      if let token = environment["USERTOOL_TOKEN"] {
        netProvider = try BearerNetProvider(netProvider: netProvider, token: token)
      }
      return UserNetProvider(netProvider: netProvider)
    case .file(let path):
      return UserFileProvider(file: AtomicFile(path: path))
    case .sample:
      let file = ownFile("users.json")
      StandardStream.error.write("Using \(file.name.sanitized) (change it with --source)\n")
      return UserFileProvider(file: file, seed: Data(PackageResources.sample_users_json))
    }
  }
}
