/// An effect's id together with the scopes that it belongs to.
struct EffectKey: Hashable {
  let scopes: [ScopeID]
  let id: AnyID
}

/// What the policies around an effect decided at its commit.
struct Terms {
  var keys: [EffectKey] = []
  var turns: [Turn] = []
  var startTime: Duration?

  /// Whether the effect has to wait for a time or a turn.
  var isPostponed: Bool { startTime != nil || turns.contains { !$0.hasCome } }
}

/// One run of an effect. It is Sendable because the store's lock guards its variables.
@usableFromInline
package final class Job: @unchecked Sendable {
  package let origin: Origin
  package let isStream: Bool
  let serial: Int
  let terms: Terms
  let environment: Environment

  /// The latches of the `finish()` calls that wait for this job and its descendants.
  var awaitedBy: [Latch] = []
  /// Counts the job's turns that have not come yet.
  var turnsAwaited: Latch?
  var task: Task<Void, Never>?
  var hasBegun: Bool = false
  var hasReturned: Bool = false
  var hasEnded: Bool = false
  /// Set while the job has outlived its child and another child stands in that place.
  var isMuted: Bool = false

  init(origin: Origin, isStream: Bool, serial: Int, terms: Terms, environment: Environment) {
    self.origin = origin
    self.isStream = isStream
    self.serial = serial
    self.terms = terms
    self.environment = environment
  }

  var mayDeliver: Bool { !hasEnded && !isMuted }

  /// Only the job's own code asks, and while that runs, only cancelling can end the job.
  var isCancelled: Bool { environment.lock.withLock { hasEnded } }

  /// Whether the job's task would now do nothing but wait or exit, without entering the body.
  package var isDormant: Bool {
    environment.lock.withLock {
      let isEarly = terms.startTime.map { $0 > environment.now() } ?? false
      return !hasBegun && (hasEnded || isEarly || turnsAwaited?.isOpen == false)
    }
  }

  /// Whether the body has returned, so that only a callback that holds the dispatcher is left.
  package var awaitsCallback: Bool { environment.lock.withLock { hasReturned } }

  /// Starts a task that waits for the job's turn and time, then runs the body unless cancelled.
  /// A job that must wait gets its task now too, so that it inherits the dispatcher's task-locals.
  func start(in jobs: JobTable, _ body: @escaping @Sendable (Lease) async throws -> Void) {
    let task = environment.startTask(self) { [self] in
      await turnsAwaited?.wait()
      if let time = terms.startTime { try? await environment.sleep(time) }
      guard begin() else { return }
      var lease = Lease(job: self, jobs: jobs)
      defer {
        if !isKnownUniquelyReferenced(&lease) { environment.lock.withLock { hasReturned = true } }
      }
      do {
        try await body(lease)
      } catch {
        if !isCancelled { environment.report(.uncaught(error, at: origin)) }
      }
    }
    environment.lock.withLock {
      if hasEnded { StoreLock.whenUnlocked(task.cancel) } else { self.task = task }
    }
  }

  private func begin() -> Bool {
    environment.lock.withLock {
      hasBegun = !hasEnded
      return hasBegun
    }
  }
}
