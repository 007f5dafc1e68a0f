import Core

/// Keeps track of what a ``TestStore`` has reduced and how much of that the test has checked.
final class StepChecker<ActionType: Action> {
  typealias State = ActionType.StateType

  let harness: Harness<ActionType>
  let mode: TestStore<ActionType>.Mode
  /// The state after the last action that the test has checked or skipped.
  var checkedState: State
  var unreceived: ArraySlice<Harness<ActionType>.Entry> = []
  private let creation: TestLine
  private var reportedFailures: Set<String> = []

  init(
    initState: State, middlewares: [AnyMiddleware<ActionType>], clock: TestClock,
    mode: TestStore<ActionType>.Mode, creation: TestLine
  ) {
    harness = Harness(initState: initState, middlewares: middlewares, clock: clock)
    (self.mode, self.creation, checkedState) = (mode, creation, initState)
    clock.attach(harness.driver)
    harness.driver.drain()
  }

  var state: State {
    harness.driver.drain()
    return harness.store.state
  }

  func cancelEffects() {
    harness.driver.drain()
    report(harness.strayEffects.map(Escape.message), at: creation)
    harness.driver.drive(harness.store.cancelEffects)
  }

  /// Fails the test for whatever it has left unchecked or running, and closes the store.
  func endTest() {
    catchUp(at: creation)
    requireAllReceived(before: "the test ends", at: creation)
    let strays = harness.strayEffects
    report(strays.map(Escape.message), at: creation)
    for effect in harness.store.runningJobs where mode == .exhaustive {
      if strays.contains(where: { $0 === effect }) { continue }
      creation.fail(
        """
        The effect from \(effect.origin) was still running when the test ended. Advance the clock, \
        release its gate, send the action that cancels it, or call cancelEffects().
        """)
    }
    report(harness.close(), at: creation)
  }

  func requireAllReceived(before moment: @autoclosure () -> String, at line: TestLine) {
    while let dismissal = harness.dismissals.take() {
      line.fail("\(dismissal) If this is the test of a child alone, call receiveDismiss().")
    }
    guard let last = unreceived.last else { return }
    if mode == .exhaustive {
      let actions = unreceived.map { "  \(render($0.action))" }
      line.fail(lines("Receive these actions before \(moment()):", actions))
    }
    (checkedState, unreceived) = (last.state, [])
  }

  /// Runs the effects as far as they go, and reports those that left the test's control.
  func catchUp(at line: TestLine) {
    harness.driver.drain()
    // While any effect is parked, a stray one may only be waiting for it. And the test itself may
    // yet call a callback.
    let strays =
      harness.driver.waits.isEmpty ? harness.strayEffects.filter { !$0.awaitsCallback } : []
    report(harness.driver.takeFailures() + strays.map(Escape.message), at: line)
    for doubt in harness.doubts.withLock({ exchange(&$0, with: []) }) {
      line.warn(doubt.description)
    }
    unreceived += harness.takeEntries()
  }

  private func report(_ failures: [String], at line: TestLine) {
    for failure in failures where reportedFailures.insert(failure).inserted { line.fail(failure) }
  }

  func lines(_ heading: String, _ details: [String]) -> String {
    ([heading] + details).joined(separator: "\n")
  }
}
