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
    var round: Round?
    for selection in selections where selection.update(&current) {
      notifier.schedule(selection.subscriber, startedRound: &round)
    }
    lock.unlock()
    if let round { notifier.deliver(round) }
    return dispatched
  }

  @inlinable
  func reduceChain(from action: ActionType) {
    reduce(action)
    while effects.hasSends, let next = effects.nextSend(state: &current) { reduce(next) }
  }

  @inlinable
  func reduce(_ action: ActionType) {
    var box = Box<ActionType>.zero
    for middleware in middlewares { box += middleware.before(&current, action) }
    action.reduce(&current)
    for middleware in middlewares { box += middleware.after(&current, action) }
    if effects.hasTies { effects.cancelOrphans(state: &current) }
    if !box.effects.isEmpty { effects.admit(box, state: &current) }
  }

  /// Dispatches for an effect, unless it has been cancelled.
  func dispatch(_ action: ActionType, from job: Job) {
    _ = transaction {
      guard job.mayDeliver else { return }
      effects.continueWork(of: job)
      reduceChain(from: action)
    }
  }

  /// Dispatches for the view of a child, unless that child has gone.
  func dispatch(_ action: ActionType, if isPresent: (inout State) -> Bool) -> Dispatched {
    transaction { if isPresent(&current) { reduceChain(from: action) } }
  }
}
