/// Tells a view store that its child has gone, even if an equal child took its place between two
/// snapshots.
///
/// It holds the child's `ScopeNode`, so the store checks for the child as it does for one with
/// effects. To start it, pass `box()` through each scope above the child and on to `Store.admit`.
/// If a child on the way is absent, `hasGone` is true. Releasing the tracker ends the checks.
///
/// It is Sendable because the store's lock guards its variables.
final class ChildTracker: @unchecked Sendable {
  private var bound: (scopes: ScopeChain, lock: StoreLock)?

  /// Under the store's lock: whether the child, or one that it is inside, was removed or replaced.
  var hasGone: Bool { bound?.scopes.hasGone ?? true }

  deinit {
    guard let (scopes, lock) = bound else { return }
    StoreLock.whenUnlocked { lock.withLock(scopes.release) }
  }

  func box<ActionType>() -> Box<ActionType> {
    .inScope { [self] scopes, environment in
      scopes.retain()
      bound = (scopes, environment.lock)
      return .zero
    }
  }
}
