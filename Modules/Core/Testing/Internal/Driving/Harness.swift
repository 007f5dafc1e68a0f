import Core

/// A real store on a driver, with a log of what it reduces.
struct Harness<ActionType: Action> {
  struct Entry {
    let action: ActionType
    let state: ActionType.StateType
  }

  private struct Listener: StoreListener {
    let driver: Driver
    let log: Locked<[Entry]>
    let afterAction: (@Sendable () -> Void)?
    let beforeStoreUse: (@Sendable () -> Void)?

    var isTest: Bool { true }

    func hear(_ event: ActionEvent, of action: ActionType, state: ActionType.StateType) {
      guard case .reduced = event else { return }
      driver.noteActivity(of: EffectExecutor.inherited.get())
      log.withLock { $0.append(Entry(action: action, state: state)) }
      driver.actionCount.withLock { $0 += 1 }
      if let afterAction, driver.isDriving { afterAction() }
    }

    func hear(_ event: StoreEvent) {
      switch event {
      case .willUseStore(let isRead):
        let uses = driver.withActivity { activity in
          activity.storeUses += 1
          if isRead { activity.stateReads += 1 }
          return activity.storeUses
        }
        if uses > 1, let beforeStoreUse, driver.isDriving { beforeStoreUse() }
      case .missedChild(let state):
        driver.withActivity { $0.absentChild = $0.absentChild ?? state }
      case .effect, .joined, .neverStarted, .problem:
        break
      }
    }
  }

  let driver: Driver
  let store: Store<ActionType>
  let clock: TestClock
  let dismissals: Dismissals<ActionType> = Dismissals()
  let doubts: Locked<[Problem]> = Locked([])
  private let log: Locked<[Entry]> = Locked([])

  /// `afterAction` is called under the store's lock, and `beforeStoreUse` when an effect is about to
  /// read or dispatch again in one move. Both are called only on the thread that is making a move.
  init(
    initState: ActionType.StateType, middlewares: [AnyMiddleware<ActionType>], clock: TestClock,
    driver: Driver = Driver(options: nil), afterAction: (@Sendable () -> Void)? = nil,
    beforeStoreUse: (@Sendable () -> Void)? = nil
  ) {
    self.driver = driver
    self.clock = clock
    let listener = Listener(
      driver: driver, log: log, afterAction: afterAction, beforeStoreUse: beforeStoreUse)
    store = Store(
      initState: initState,
      middleware: .inOrder(middlewares),
      clock: clock,
      startTask: driver.startTask,
      onProblem: { [driver, dismissals, doubts] problem in
        if problem.isDismissal {
          dismissals.add(problem)
        } else if problem.isDoubt {
          doubts.withLock { $0.append(problem) }
        } else {
          driver.fail(problem.description)
        }
      }, listener: listener)
    dismissals.attach(store)
  }

  func send(_ action: ActionType) { driver.drive { store.dispatch(action: action) } }

  /// What has been reduced since the last call.
  func takeEntries() -> [Entry] { log.withLock { exchange(&$0, with: []) } }

  /// When no step is ready: the effects that neither a timer, a gate nor a queue accounts for.
  var unparkedEffects: [Job] {
    let waits = driver.waits
    return store.runningJobs.filter { effect in
      !effect.isDormant && !waits.contains { $0.executor?.effect === effect }
    }
  }

  /// Those of them that have escaped. A stream may only be waiting for the test to feed it.
  var strayEffects: [Job] { unparkedEffects.filter { !$0.isStream } }

  /// Cancels every effect, and says which of them would not stop.
  func close() -> [String] {
    driver.drive(store.cancelEffects)
    return driver.close()
  }
}
