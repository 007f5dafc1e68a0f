import Core

// The lives of the app in one schedule.
extension Schedule {
  func launch(on driver: Driver, clock: TestClock) {
    // The harness calls back only on the thread that is making a move.
    nonisolated(unsafe) let collect: () -> Void = { [weak self] in self?.collectEntries() }
    let check: @Sendable () -> Void = { collect() }
    harness = Harness(
      initState: scenario.initState, middlewares: scenario.middlewares(), clock: clock,
      driver: driver, afterAction: scenario.checksFakes ? check : nil)
  }

  func killAndLaunch() {
    guard let killed = harness else { return }
    killed.store.halt()
    killed.driver.kill()
    (killedHarness, relaunch) = (killed, (entries.count, executors.count))
    if !scenario.checksFakes { gaps.insert(.fakesMadeAnew) }
    launch(on: killed.driver, clock: killed.clock)
  }

  func close() {
    // What the tasks do as they end is no part of the schedule.
    let (last, killed) = (harness.take(), killedHarness.take())
    if let killed { killed.driver.drive(killed.store.cancelEffects) }
    if let message = last?.close().first, fault == nil { fault = .reported(message) }
    if let message = driver?.spinningLoop { fault = .reported(message) }
  }
}
