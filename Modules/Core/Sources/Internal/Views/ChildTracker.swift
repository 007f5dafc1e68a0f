/// Lets a view store learn that one very child has gone, even if an equal one took its place.
///
/// To bind one, call `store.admit { state in scope.bind(hold.box(), in: &state) }`, with a `bind`
/// for each scope on the way down, innermost first. If a child on the way is absent, the hold counts
/// as gone. While it is bound the store looks for the child after each action or, in a scope that
/// knows its table, when that row changes. Releasing the hold ends that.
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
