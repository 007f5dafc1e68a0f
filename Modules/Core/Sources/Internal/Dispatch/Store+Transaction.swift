// The dispatch loop. It is inlinable so that an app's compiler specializes it for the app's types.
//
// Under the lock, each action goes through the middlewares' `intercept` and `run`, the reducer,
// their `didReduce`, and the `EffectRunner`. Each `.send` then does the same. The selectors run
// once, at the end.
//
// After the lock is released, tasks are cancelled and started, and then subscribers are called.
extension Store {
  @inlinable
  func transaction(_ reduceActions: () -> Void) -> Dispatched {
    lock.lock()
    reduceActions()
    let dispatched = Dispatched(effects: effects.hasAwaiters ? effects.endCommit() : nil)
    var round: Int?
    for index in selections.indices where selections[index].update(&current) {
      notifier.schedule(selections[index].subscriber, startedRound: &round)
    }
    notifier.unlock(delivering: round)
    return dispatched
  }

  @inlinable @inline(__always)
  func reduceChain(from action: ActionType) {
    guard hasMiddleware || effects.hasScopes else { return action.reduce(&current) }
    reduce(action)
    if effects.hasSends { reduceSends() }
  }

  @inlinable
  func reduceSends() {
    while effects.hasSends, let next = effects.nextSend(state: &current) { reduce(next) }
  }

  /// Says whether the action was reduced, and not dropped.
  @inlinable @discardableResult
  func reduce(_ action: ActionType) -> Bool {
    var (action, hooks) = (action, router.hooks(for: action))
    switch hooks.interceptor?(&current, &action) {
    case .dropped: return false
    case .replaced: hooks = router.hooks(for: action)
    case .neverIntercepts: hooks.interceptor = nil
    case .passed, nil: break
    }
    var box = hooks.before?(&current, action) ?? .zero
    action.reduce(&current)
    box += hooks.after?(&current, action) ?? .zero
    if !lock.keptChildren.isEmpty { lock.keptChildren.removeAll(keepingCapacity: true) }
    if effects.hasScopes || box.storage != nil {
      effects.finishAction(with: box.storage, state: &current)
    }
    return true
  }

  /// Dispatches for an effect unless it has been cancelled, and says whether it did.
  func dispatch(_ action: ActionType, from job: Job) -> Bool {
    lock.probe?.effectWillUseStore(isRead: false)
    var mayDeliver = false
    _ = transaction {
      mayDeliver = !job.hasEnded && job.conditions.scopes.mayDeliver(to: &current)
      guard mayDeliver else { return }
      effects.beginCommit(for: job)
      mayDeliver = reduce(action)
      reduceSends()
    }
    return mayDeliver
  }

  /// Dispatches for the view of a child, unless that child has gone.
  func dispatch(_ action: ActionType, if isPresent: (inout State) -> Bool) -> Dispatched {
    transaction { if isPresent(&current) { reduceChain(from: action) } }
  }

  /// The state for an effect, unless a child that it belongs to has gone.
  func state(for job: Job) -> HeapValue<State>? {
    lock.probe?.effectWillUseStore(isRead: true)
    return lock.withLock { job.conditions.scopes.hasGone ? nil : HeapValue(current) }
  }

  /// Gives the runner a box that belongs to no action, such as a `ChildTracker`'s. It must hold no
  /// `.send`.
  func admit(_ make: (inout State) -> Box<ActionType>) {
    lock.withLock {
      let conditions = StartConditions(scopes: ScopeChain(root: effects.jobs.root))
      effects.admit(make(&current).effects, on: conditions, state: &current)
      effects.hasScopes = effects.jobs.root.needsUpdates
    }
  }
}
