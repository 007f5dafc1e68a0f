import Core
import Store

/// Runs other features' middlewares, and cancels all their effects at a sign-out, so that no late
/// reply brings back what was cleared.
public struct SessionGuard: Middleware {
  private struct Session: EffectID {}

  private let features: [AnyMiddleware<MainAction>]

  /// Wraps the middlewares, which keep their order.
  public init(_ features: [AnyMiddleware<MainAction>]) { self.features = features }

  public func run(state: MainState, action: MainAction) -> Box<MainAction> {
    tagged { $0.run(state: state, action: action) }
  }

  public func didReduce(state: MainState, action: MainAction) -> Box<MainAction> {
    let box = tagged { $0.didReduce(state: state, action: action) }
    // Last, so that it also takes the effects of this very action.
    return action.endsSession ? box + .cancel(id: Session()) : box
  }

  private func tagged(_ hook: (AnyMiddleware<MainAction>) -> Box<MainAction>) -> Box<MainAction> {
    features.reduce(into: Box.zero) { $0 += hook($1) }.tagged(id: Session())
  }
}
