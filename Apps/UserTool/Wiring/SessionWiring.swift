import Core
import LiveServices
import Services
import Store

/// How signing in joins the app.
struct SessionWiring {
  let token: String?

  func authorizing(_ netProvider: any NetService) throws -> any NetService {
    try token.map { try BearerNetProvider(netProvider: netProvider, token: $0) } ?? netProvider
  }

  func middlewares(guarding features: [AnyMiddleware<MainAction>]) -> [AnyMiddleware<MainAction>] {
    features
  }
}

extension Invocation {
  func makeSessionWiring() throws -> SessionWiring {
    SessionWiring(token: environment["USERTOOL_TOKEN"])
  }
}
