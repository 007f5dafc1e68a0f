import Core

// How the steps and waits of effects come to the driver.
extension Driver {
  func startTask(for effect: Job?, body: @escaping @Sendable () async -> Void) -> Task<Void, Never>
  {
    let executor = makeExecutor(for: effect)
    return EffectExecutor.inherited.withValue(executor) {
      Task(executorPreference: executor) { [self] in
        if mayKill {
          await Storage.didWrite.withValue(Storage.Hook(pauseAfterWrite), operation: body)
        } else {
          await body()
        }
        if !Task.isCancelled { executor.progress.withLock { $0.hasFinished = true } }
      }
    }
  }

  /// Takes a job that was meant for the global executor or the main actor, if the options ask for that.
  func capture(_ job: UnownedJob, for place: Step.Place) -> Bool {
    guard options?.contains(.unstructuredTasks) == true, !state.withLock({ $0.isClosed }) else {
      return false
    }
    var executor = runningExecutor ?? makeExecutor(for: nil)
    if mayKill, let task = JobHeader(job).task {
      state.withLock { state in
        executor = state.killing.owners[task] ?? executor
        state.killing.owners[task] = executor
      }
    }
    enqueue(Step(job: job, executor: executor, place: place))
    return true
  }

  private func makeExecutor(for effect: Job?) -> EffectExecutor {
    state.withLock { state in
      let executor = EffectExecutor(
        driver: self, effect: effect, number: state.executors.count,
        actionCount: effect.map { state.killing.actionCount + $0.cause }
          ?? actionCount.withLock { $0 })
      if options != nil, !state.isClosed { state.executors.append(executor) }
      return executor
    }
  }

  func enqueue(_ step: Step) {
    noteActivity(of: step.executor)
    let header = JobHeader(step.job)
    let (isClosed, isNew) = state.withLock { state in
      let newest = state.newestTask
      state.newestTask = max(newest, header.task ?? 0)
      if state.killing.isDead(step) {
        state.killing.frozenSteps.append(step)
      } else if !state.isClosed {
        state.steps.append(step)
      }
      return (state.isClosed, state.newestTask > newest)
    }
    if isClosed { letGo(step) } else { didReady(header, isNew: isNew) }
  }

  func add(_ wait: Wait) {
    noteActivity(of: wait.executor)
    state.withLock { $0.waits.append(wait) }
    wait.executor?.progress.withLock { $0.isHeld = true }
    if options != nil, case .gate(let call) = wait.reason,
      call.stage == .whole || call.stage == .request
    {
      withActivity { $0.calls.append(call.label) }
    }
  }
}
