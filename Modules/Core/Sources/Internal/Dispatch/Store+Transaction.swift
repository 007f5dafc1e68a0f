// The dispatch loop. It is inlinable so that an app's compiler specializes it for the app's types.
//
// Under the lock, each action goes through its route's `intercept` and `run`, the reducer, their
// `didReduce`, and the `EffectRunner`. Each `.send` then does the same. The selectors run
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
    for index in 0..<selections.count where selections[index].update(&current) {
      notifier.schedule(selections[index].subscriber, startedRound: &round)
    }
    notifier.unlock(delivering: round)
    return dispatched
  }

  @inlinable @inline(__always)
  func reduceChain(from action: ActionType) {
    guard hasMiddleware || effects.needsPass else { return action.reduce(&current) }
    reduce(action)
    if effects.hasSends { reduceSends() }
  }

  @inlinable
  func reduceSends() {
    while effects.hasSends, let next = effects.nextSend(state: &current) { reduce(next) }
  }

  @inlinable
  func reduce(_ action: ActionType) {
    var (action, route) = (action, routes.route(of: action))
    if hasListener { emitArrival(of: action) }
    if route.mayIntercept {
      let verdict = routes.middleware.interceptor?(&current, &action)
      if verdict == .dropped { return emit(.dropped, of: action) }
      if verdict == .replaced {
        route = routes.route(of: action)
        emit(.replaced, of: action)
      }
    }
    var box = route.before?(&current, action, root) ?? .zero
    action.reduce(&current)
    box += route.after?(&current, action, root) ?? .zero
    if hasListener { emit(.reduced, of: action) }
    if effects.needsPass || box.storage != nil || tree.isHolding {
      effects.finishAction(with: box.storage, state: &current)
    }
  }

  /// Dispatches for an effect, unless it has been cancelled.
  func dispatch(_ action: ActionType, from job: Job) {
    lock.listener?.hear(.willUseStore(isRead: false))
    _ = transaction {
      guard !job.hasEnded, !effects.jobs.isHalted, job.conditions.owner.mayDeliver(to: &current)
      else { return emit(.ignored(.effect(serial: job.serial)), of: action) }
      effects.beginCommit(for: job)
      if hasListener { effects.sender = .effect(serial: job.serial) }
      reduce(action)
      reduceSends()
    }
  }

  /// Starts the effects that a job stood in for, unless it has been cancelled.
  func admit(_ members: [Effect<ActionType>], inPlaceOf job: Job) {
    lock.listener?.hear(.willUseStore(isRead: false))
    _ = transaction {
      guard !job.hasEnded else { return }
      var conditions = job.conditions
      conditions.startTime = nil
      for (node, id) in conditions.ids { effects.jobs.remove(job, from: id, in: node) }
      effects.beginCommit(for: job)
      effects.jobs.cause = job.cause
      effects.jobs.emit(.effect(job, .stepsIn))
      effects.admit(members, on: conditions)
      effects.needsPass = root.needsPass
      reduceSends()
    }
  }

  /// Dispatches for a view store, unless the child that it shows has gone.
  func dispatch(_ action: ActionType, for child: Hold?) -> Dispatched {
    transaction {
      guard child?.hasGone != true else { return emit(.ignored(.outside), of: action) }
      reduceChain(from: action)
    }
  }

  /// The state for an effect, unless a child that it belongs to has gone.
  func state(for job: Job) -> HeapValue<State>? {
    lock.listener?.hear(.willUseStore(isRead: true))
    return lock.withLock { job.conditions.owner.node.hasGone ? nil : HeapValue(current) }
  }

  /// Lets a view store take hold of nodes, between two commits.
  func withRoot(_ body: (inout State, Node) -> Void) {
    lock.withLock {
      body(&current, root)
      effects.needsPass = root.needsPass
    }
  }
}
