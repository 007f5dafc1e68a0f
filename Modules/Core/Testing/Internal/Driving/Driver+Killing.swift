import Core

// How an app is killed. A task cannot be ended without running its code, so the app's tasks are
// frozen: their steps are set aside until the schedule has been judged, and run only to free their
// memory. A task that is inside `Gate.call` stands for the server, and goes on until it leaves.
extension Driver {
  /// What `.relaunch` has to keep track of.
  struct Killing {
    /// How many of the executors belong to the app that was killed.
    var deadCount: Int = 0
    /// How many actions that app had reduced.
    var actionCount: Int = 0
    /// The tasks that are inside `Gate.call`, once for each call.
    var serving: [UInt32] = []
    /// The executor of each unstructured task, which another effect may wake.
    var owners: [UInt32: EffectExecutor] = [:]
    var frozenSteps: [Step] = []
    var frozenCallers: [UnsafeContinuation<Void, Never>] = []

    func isDead(_ task: UInt32?, of executor: EffectExecutor?) -> Bool {
      guard let task, let executor else { return false }
      return executor.number < deadCount && !serving.contains(task)
    }

    func isDead(_ step: Step) -> Bool {
      deadCount > 0 && isDead(JobHeader(step.job).task, of: step.executor)
    }
  }

  var mayKill: Bool { options?.contains(.relaunch) == true }

  /// Whether a task is on its way into an actor. To freeze it there would lock a fake for good.
  var isEnteringActor: Bool { steps.contains { JobHeader($0.job).isActor } }

  func kill() {
    let killing = state.withLock { state in
      state.killing.deadCount = state.executors.count
      state.killing.actionCount = actionCount.withLock { $0 }
      let killing = state.killing
      state.killing.frozenSteps = state.steps.filter(killing.isDead)
      state.steps.removeAll(where: killing.isDead)
      return killing
    }
    // This takes them off their gates and clocks. The steps that it readies are frozen.
    for wait in waits where killing.isDead(wait.task, of: wait.executor) {
      drive(for: wait.executor) { wait.resume(throwing: CancellationError()) }
    }
  }

  /// Lets the frozen tasks go on.
  func thaw() {
    let killing = state.withLock { state in
      state.steps += state.killing.frozenSteps
      return exchange(&state.killing, with: Killing())
    }
    for caller in killing.frozenCallers { drive { caller.resume() } }
  }

  /// Runs the server's side of a call, which outlives the app that made it.
  nonisolated(nonsending) func serve<Reply>(
    for executor: EffectExecutor, _ work: nonisolated(nonsending) () async -> Reply
  ) async -> Reply {
    guard mayKill, let task = JobHeader.currentTask else { return await work() }
    state.withLock { $0.killing.serving.append(task) }
    let reply = await work()
    let isDead = state.withLock { state in
      if let index = state.killing.serving.firstIndex(of: task) {
        state.killing.serving.remove(at: index)
      }
      return state.killing.isDead(task, of: executor)
    }
    if isDead { await freeze() }
    return reply
  }

  /// Ends the running move after a write to a `Storage`, so that the app can be killed there.
  @Sendable func pauseAfterWrite() async {
    guard !Task.isCancelled, state.withLock({ $0.killing.deadCount == 0 && !$0.isClosing }) else {
      return
    }
    withActivity { $0.hasWritten = true }
    let pause = Wait(.gate(Wait.Call(label: "", stage: .written, failure: nil)))
    try? await pause.suspend(ignoringCancellation: true)
  }

  private func freeze() async {
    await withUnsafeContinuation { caller in
      state.withLock { $0.killing.frozenCallers.append(caller) }
    }
  }
}
