import Core

/// A real store on a driver, with a log of what it reduces.
struct Harness<ActionType: Action> {
  struct Entry {
    let action: ActionType
    let state: ActionType.StateType
  }

  private struct Observer: Middleware {
    let driver: Driver
    let log: Locked<[Entry]>

    func didReduce(state: ActionType.StateType, action: ActionType) -> Box<ActionType> {
      driver.noteActivity(of: Lane.current.get())
      log.withLock { $0.append(Entry(action: action, state: state)) }
      return .zero
    }
  }

  let driver: Driver = Driver()
  let store: Store<ActionType>
  private let log: Locked<[Entry]> = Locked([])

  init(initState: ActionType.StateType, middlewares: [AnyMiddleware<ActionType>], clock: TestClock)
  {
    store = Store(
      initState: initState,
      middleware: .inOrder(middlewares[...] + [Observer(driver: driver, log: log).asAnyMiddleware]),
      clock: clock,
      startTask: driver.startTask, onProblem: { [driver] in driver.fail($0.description) })
  }

  func send(_ action: ActionType) { driver.drive { store.dispatch(action: action) } }

  /// What has been reduced since the last call.
  func takeEntries() -> [Entry] { log.withLock { exchange(&$0, with: []) } }

  /// When no step is ready: the effects that neither a timer, a gate nor a queue accounts for.
  var unparkedEffects: [Job] {
    let waits = driver.waits
    return store.runningJobs.filter { effect in
      !effect.isDormant && !waits.contains { $0.lane?.effect === effect }
    }
  }

  /// Those of them that have escaped. A stream may only be waiting for the test to feed it.
  var strayEffects: [Job] { unparkedEffects.filter { !$0.isStream } }

  func close() {
    driver.drive(store.cancelEffects)
    driver.close()
  }
}
