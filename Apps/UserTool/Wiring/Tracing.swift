import Core
import Store

extension Invocation {
  /// The middlewares that `--record` and `--verbose` ask for.
  func makeTracing() throws -> [AnyMiddleware<MainAction>] { [] }
}
