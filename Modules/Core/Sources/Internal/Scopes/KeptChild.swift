/// A child as it was before the reducer, kept until that action's `didReduce` calls are over.
///
/// A parent often closes or replaces a child in the child's own action, such as `.saveTapped`.
/// The child's `didReduce` must still run, and gets this copy with the action applied.
@usableFromInline
class AnyKeptChild {
  @usableFromInline let stamp: PushStamp
  fileprivate var detector: HookDetector?

  @inlinable
  init(stamp: PushStamp) { self.stamp = stamp }

  @usableFromInline
  final func keep(for detector: HookDetector) {
    self.detector = detector
    StoreLock.current?.keptChildren.append(self)
  }

  fileprivate static func kept(for detector: HookDetector) -> AnyKeptChild? {
    StoreLock.current?.keptChildren.last { $0.detector === detector }
  }
}

@usableFromInline
final class KeptChild<State>: AnyKeptChild {
  @usableFromInline @exclusivity(unchecked) var state: State
  @usableFromInline var isReduced: Bool = false

  @inlinable
  init(_ state: State, stamp: PushStamp) {
    self.state = state
    super.init(stamp: stamp)
  }

  fileprivate func reduceOnce<A: Action>(_ action: A) where A.StateType == State {
    if !exchange(&isReduced, with: true) { action.reduce(&state) }
  }
}

extension ScopeDefinition {
  /// Whether the parent put `child` in the place of the one that the action was for. A child that
  /// changes its own id is still that child.
  @usableFromInline
  func wasReplaced(
    by child: inout Child.StateType, _ stamp: PushStamp, _ action: Child,
    keptFor detector: HookDetector
  ) -> Bool {
    guard identity != nil || stamp != .none, let any = AnyKeptChild.kept(for: detector) else {
      return false
    }
    guard any.stamp == stamp else { return true }
    guard let matches = identity?.matching(&child), let kept = any as? KeptChild<Child.StateType>,
      !matches(&kept.state)
    else { return false }
    kept.reduceOnce(action)
    return !matches(&kept.state)
  }

  /// Runs `didReduce` for a child that its parent closed during this action.
  @usableFromInline
  func didReduceForClosedChild(
    with didReduce: AnyMiddleware<Child>.Hook, _ action: Child, keptFor detector: HookDetector
  ) -> Box<Parent> {
    guard let kept = AnyKeptChild.kept(for: detector) as? KeptChild<Child.StateType> else {
      return .zero
    }
    kept.reduceOnce(action)
    let box = didReduce(&kept.state, action)
    return bind(box.grouped(by: .afterClosing), to: &kept.state, stamp: kept.stamp)
  }
}
