import Core

// How a test runs what the driver holds.
extension Driver {
  private static let stepLimit: Int = 1_000_000

  /// Runs code that may start or wake effects on the test's behalf.
  func drive(for executor: EffectExecutor? = nil, _ body: () -> Void) {
    let outerDriver = Self.onThisThread
    let (outerThread, outerExecutor) = state.withLock {
      (exchange(&$0.drivingThread, with: .current), exchange(&$0.runningExecutor, with: executor))
    }
    Self.onThisThread = options == nil ? nil : self
    body()
    Self.onThisThread = outerDriver
    state.withLock { ($0.drivingThread, $0.runningExecutor) = (outerThread, outerExecutor) }
  }

  /// Runs one of the ready steps, and says whether it was there.
  @discardableResult
  func runStep(at index: Int) -> Bool {
    let step = state.withLock { state -> Step? in
      guard index < state.steps.count else { return nil }
      state.lastExecutor = state.steps[index].executor
      return state.steps.remove(at: index)
    }
    guard let step else { return false }
    guard !step.isAbandoned else { return true }
    let wasHeld = step.executor.progress.withLock { exchange(&$0.isHeld, with: false) }
    let maySpin =
      !wasHeld && step.place != .mainActor && step.executor.effect?.wasCancelledMidway == true
    let outerDepth = withActivity { activity in
      activity.hasReadiedWork = false
      return exchange(&activity.depth, with: 0)
    }
    drive(for: step.executor) { if maySpin { runOnAnotherThread(step) } else { step.run() } }
    withActivity { $0.depth = outerDepth }
    return true
  }

  /// Runs steps, oldest first, until none is ready.
  func drain() {
    for _ in 0..<Self.stepLimit where !runStep(at: 0) { return }
    fail(
      """
      After \(Self.stepLimit) steps, \(steps.first?.executor.name ?? "an effect") was still running. \
      An endless effect must wait on the store's clock or a Gate.
      """)
  }

  /// Lets the tasks of cancelled effects run to their end, and says which of them would not.
  func close() -> [String] {
    state.withLock { $0.isClosing = true }
    if mayKill { thaw() }
    for wait in waits { drive(for: wait.executor) { wait.resume(throwing: CancellationError()) } }
    drain()
    let old = state.withLock { state in
      defer {
        state = State(
          isClosed: true, hasSeenEscape: state.hasSeenEscape, spinningLoop: state.spinningLoop)
      }
      return state
    }
    old.steps.forEach(letGo)
    withActivity { $0 = Activity() }
    return old.closingFailures
  }

  /// What comes back after the test has ended still has to finish, or it would leak.
  func letGo(_ step: Step) {
    if step.place == .mainActor { return MainActorSteps.executor.runLater(step.job) }
    if !step.isAbandoned { globalConcurrentExecutor.enqueue(step.job) }
  }
}
