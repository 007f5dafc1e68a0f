import Core
import Store

/// Cancels the effects of middlewares of the whole app at a sign-out, so that no late reply brings back
/// what was cleared. A feature's own middlewares need none, since their effects end with that child.
public struct SessionGuard: Middleware {
  private struct Session: EffectID {}

  private let features: AnyMiddleware<MainAction>

  /// Wraps the middlewares, which keep their order.
  public init(_ features: [AnyMiddleware<MainAction>]) { self.features = AnyMiddleware(features) }

  public func didStart(state: MainState) -> Box<MainAction> {
    features.didStart(state: state).tagged(id: Session())
  }

  public func intercept(state: MainState, action: MainAction) -> MainAction? {
    features.intercept(state: state, action: action)
  }

  public func run(state: MainState, action: MainAction) -> Box<MainAction> {
    features.run(state: state, action: action).tagged(id: Session())
  }

  public func didReduce(state: MainState, action: MainAction) -> Box<MainAction> {
    let box = features.didReduce(state: state, action: action).tagged(id: Session())
    // Last, so that it also takes the effects of this very action.
    return action.endsSession ? box + .cancel(id: Session()) : box
  }
}
