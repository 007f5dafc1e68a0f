// The dispatch loop. It is inlinable so that an app's compiler specializes it for the app's types.
//
// Under the lock, for each action: middlewares' `run`, the reducer, middlewares' `didReduce`, the
// bookkeeping of scopes and effect ids; then the same for each `.send`; then, once, the selectors.
// After the lock: tasks are cancelled and started; then subscribers are called.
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
    reduce(action)
    while effects.hasSends, let next = effects.nextSend(state: &current) { reduce(next) }
  }

  @inlinable @inline(__always)
  func reduce(_ action: ActionType) {
    guard hasMiddleware else { return action.reduce(&current) }
    var box = middleware.before(&current, action)
    action.reduce(&current)
    box += middleware.after(&current, action)
    if effects.hasTies { effects.cancelOrphans(state: &current) }
    if let new = box.storage { effects.admit(new, state: &current) }
  }

  /// Dispatches for an effect unless it has been cancelled, and says whether it did.
  func dispatch(_ action: ActionType, from job: Job) -> Bool {
    var mayDeliver = false
    _ = transaction {
      mayDeliver = job.mayDeliver
      guard mayDeliver else { return }
      effects.continueWork(of: job)
      reduceChain(from: action)
    }
    return mayDeliver
  }

  /// Dispatches for the view of a child, unless that child has gone.
  func dispatch(_ action: ActionType, if isPresent: (inout State) -> Bool) -> Dispatched {
    transaction { if isPresent(&current) { reduceChain(from: action) } }
  }
}
