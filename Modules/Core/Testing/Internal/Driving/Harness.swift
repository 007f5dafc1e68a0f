import Core

/// A real store on a driver, with a log of what it reduces.
struct Harness<ActionType: Action> {
  struct Entry {
    let action: ActionType
    let state: ActionType.StateType
  }

  private struct Log {
    var entries: [Entry] = []
    var underWay: ActionType?
  }

  private struct Listener: StoreListener {
    let driver: Driver
    let log: Locked<Log>
    let afterAction: (@Sendable () -> Void)?

    var isTest: Bool { true }

    func hear(_ event: ActionEvent, of action: ActionType, state: ActionType.StateType) {
      switch event {
      case .arrived, .replaced:
        log.withLock { $0.underWay = action }
      case .ignored:
        note(.lost(action, isDropped: false))
      case .dropped:
        log.withLock { $0.underWay = nil }
        note(.lost(action, isDropped: true))
      case .reduced:
        driver.noteActivity(of: EffectExecutor.inherited.get())
        log.withLock { log in
          log.entries.append(Entry(action: action, state: state))
          log.underWay = nil
        }
        driver.actionCount.withLock { $0 += 1 }
        if let afterAction, driver.isDriving { afterAction() }
      }
    }

    func hear(_ event: StoreEvent) {
      switch event {
      case .willUseStore(let isRead):
        driver.effectWillUseStore(isRead: isRead)
      case .didUseStore:
        driver.effectDidUseStore()
      case .missedChild(let state):
        driver.withActivity { $0.absentChild = $0.absentChild ?? state }
      case .effect(let job, .cancelled(let cause)):
        note(.cancelled(job, by: cause))
      case .effect, .joined, .neverStarted, .problem:
        break
      }
    }

    private func note(_ incident: Activity.Incident) {
      let count = driver.actionCount.withLock { $0 }
      driver.withActivity { $0.incidents.append((incident, count)) }
    }
  }

  let driver: Driver
  let store: Store<ActionType>
  let clock: TestClock
  let dismissals: Dismissals<ActionType> = Dismissals()
  let doubts: Locked<[Problem]> = Locked([])
  private let log: Locked<Log> = Locked(Log())

  /// `afterAction` is called under the store's lock, and only on the thread that is making a move.
  init(
    initState: ActionType.StateType, middlewares: [AnyMiddleware<ActionType>], clock: TestClock,
    driver: Driver = Driver(options: nil), afterAction: (@Sendable () -> Void)? = nil
  ) {
    self.driver = driver
    self.clock = clock
    let listener = Listener(
      driver: driver, log: log, afterAction: afterAction)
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
  func takeEntries() -> [Entry] { log.withLock { exchange(&$0.entries, with: []) } }

  /// The action that the middlewares or the reducer are working on.
  var actionUnderWay: ActionType? { log.withLock { $0.underWay } }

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
