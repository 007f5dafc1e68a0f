/// One run of an effect. It is Sendable because the store's lock guards its variables.
@usableFromInline
package final class Job: @unchecked Sendable {
  package let origin: SourceLine
  /// Whether `settled()` does not wait for it: a stream, or background work.
  package let isStream: Bool
  /// The number of the action that it answers, if the store has a listener.
  package let cause: Int
  package let serial: Int
  let conditions: StartConditions
  let environment: StoreEnvironment

  /// The dispatches whose `finish()` waits for this job and its descendants.
  private(set) var awaitedBy: [DispatchProgress] = []
  private var nextSweep: Int = 8
  /// The running shared jobs whose actions led to this one, directly or through other jobs.
  var sharedAncestors: [Job] = []
  /// Counts the queues in which the job is not first yet, and the jobs that it stands by for.
  var slotsAwaited: WorkCounter?
  var task: Task<Void, Never>?
  var hasBegun: Bool = false
  var hasReturned: Bool = false
  var hasEnded: Bool = false
  /// Whether one of its own actions has asked for its shared id again, as for a retry. Later
  /// requests then start a new job and do not join this one.
  var hasAnswered: Bool = false
  var hasDispatched: Bool = false
  /// Requests that joined this shared job after it had dispatched, perhaps its result. Its next
  /// action answers and so cancels them. If it ends with none, they start.
  var standbys: [(job: Job, wait: WorkCounter)] = []

  init(
    origin: SourceLine, isStream: Bool, serial: Int, cause: Int, conditions: StartConditions,
    environment: StoreEnvironment
  ) {
    self.origin = origin
    self.isStream = isStream
    self.cause = cause
    self.serial = serial
    self.conditions = conditions
    self.environment = environment
  }

  /// This job and its ancestors, as far as they are shared and may still be joined.
  var runningSharedLineage: [Job] {
    guard conditions.isShared || !sharedAncestors.isEmpty else { return [] }
    return (sharedAncestors + [self]).filter {
      $0.conditions.isShared && !$0.hasEnded && !$0.hasAnswered
    }
  }

  /// Makes a dispatch wait for this job. A stream may be joined without end, so the dispatches that
  /// nobody holds any more are swept out whenever the list has doubled.
  func count(toward completion: DispatchProgress) {
    if awaitedBy.count >= nextSweep {
      awaitedBy.removeAll(where: \.isAbandoned)
      nextSweep = max(8, 2 * awaitedBy.count)
    }
    completion.counter.enter()
    awaitedBy.append(completion)
  }

  /// Makes the job wait for one more thing before it starts. Leaving the counter ends that wait.
  func holdBack() -> WorkCounter {
    let counter = slotsAwaited ?? WorkCounter(lock: environment.lock)
    slotsAwaited = counter
    counter.enter()
    return counter
  }

  /// Only the job's own code asks this. While that code runs, a job that has ended was cancelled.
  var isCancelled: Bool { environment.lock.withLock { hasEnded } }

  /// Whether the job's task would now do nothing but wait or exit, without entering the body.
  package var isDormant: Bool {
    environment.lock.withLock {
      let isEarly = conditions.startTime.map { $0 > environment.now() } ?? false
      return !hasBegun && (hasEnded || isEarly || slotsAwaited?.isZero == false)
    }
  }

  /// Whether it was cancelled after its body had begun. Ask only while its task is still running.
  package var wasCancelledMidway: Bool { environment.lock.withLock { hasBegun && hasEnded } }

  /// Whether the body has returned, so that only a callback that holds the dispatcher is left.
  package var awaitsCallback: Bool { environment.lock.withLock { hasReturned } }

  /// Starts a task that waits for the job's turn and time, then runs the body unless cancelled.
  /// A job that must wait gets its task now too, so that it inherits the dispatcher's task-locals.
  func start(in jobs: JobTable, _ body: @escaping @Sendable (JobLifetime) async throws -> Void) {
    let task = environment.startTask(self) { [self] in
      await slotsAwaited?.wait()
      if let time = conditions.startTime { try? await environment.sleep(time) }
      guard begin() else { return }
      var lifetime = JobLifetime(job: self, jobs: jobs)
      defer {
        if !isKnownUniquelyReferenced(&lifetime) {
          environment.lock.withLock { hasReturned = true }
        }
      }
      do {
        try await body(lifetime)
      } catch {
        if noteThrow() { environment.report(.uncaught(error, at: origin)) }
      }
    }
    environment.lock.withLock {
      if hasEnded { StoreLock.whenUnlocked(task.cancel) } else { self.task = task }
    }
  }

  /// Returns whether the error counts. That of a cancelled job does not.
  private func noteThrow() -> Bool {
    environment.lock.withLock {
      if !hasEnded { environment.lock.listener?.hear(.effect(self, .threw)) }
      return !hasEnded
    }
  }

  private func begin() -> Bool {
    environment.lock.withLock {
      hasBegun = !hasEnded
      if hasBegun { environment.lock.listener?.hear(.effect(self, .begun)) }
      return hasBegun
    }
  }
}
