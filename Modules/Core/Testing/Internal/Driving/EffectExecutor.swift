import Core

/// The task executor of one effect. It runs nothing: it queues each job with the test's driver.
final class EffectExecutor: TaskExecutor {
  struct Progress {
    /// Whether the effect's body ran to its end without being cancelled.
    var hasFinished: Bool = false
    /// Whether its jobs are dropped, because running them might never end.
    var isAbandoned: Bool = false
    /// Whether its last step ended at a gate or a test clock.
    var isHeld: Bool = false
    var cancelledWaits: Int = 0
  }

  /// The executor of the effect that this code is part of. Child tasks and `Task { }` inherit it.
  static let inherited: TaskLocal<EffectExecutor?> = TaskLocal(wrappedValue: nil)

  /// The same, also for a detached task that the explorer runs.
  static var current: EffectExecutor? { inherited.get() ?? Driver.onThisThread?.runningExecutor }

  let driver: Driver
  /// Nil for a late delivery to a subscriber, and for a task that no effect started.
  let effect: Job?
  /// How many executors the driver had before this one.
  let number: Int
  /// How many actions had been reduced when it started. The last of them is its cause.
  let actionCount: Int
  let progress: Locked<Progress> = Locked(Progress())

  init(driver: Driver, effect: Job?, number: Int, actionCount: Int) {
    self.driver = driver
    self.effect = effect
    self.number = number
    self.actionCount = actionCount
  }

  var name: String { effect.map { "the effect from \($0.origin)" } ?? "a subscriber" }

  func enqueue(_ job: consuming ExecutorJob) {
    driver.enqueue(Step(job: UnownedJob(job), executor: self))
  }

  func abandon() { progress.withLock { $0.isAbandoned = true } }

  /// Called before each wait. In a cancelled task a wait throws at once, so a loop that ignores the
  /// error never suspends, and would hang the test. This reports such a loop and stops it for good.
  static func stopIfSpinning() async {
    guard Task.isCancelled, let executor = current else { return }
    let count = executor.progress.withLock { progress in
      progress.cancelledWaits += 1
      return progress.cancelledWaits
    }
    guard count > 10_000 else { return }
    executor.driver.failEvenIfClosing(Escape.ignoredCancellation(by: executor))
    await withUnsafeContinuation { (_: UnsafeContinuation<Void, Never>) in }
  }
}

/// An effect's code from one suspension to the next.
struct Step {
  /// Where the job was meant to run. See ``GlobalJobs`` for all but the first.
  enum Place { case effect, global, mainActor }

  let job: UnownedJob
  let executor: EffectExecutor
  var place: Place = .effect

  /// Another place's job may serve an actor that other tests share, so it is never dropped.
  var isAbandoned: Bool { place == .effect && executor.progress.withLock { $0.isAbandoned } }

  func run() {
    switch place {
    case .effect: job.runSynchronously(on: executor.asUnownedTaskExecutor())
    case .global: job.runSynchronously(on: globalConcurrentExecutor.asUnownedTaskExecutor())
    case .mainActor: job.runSynchronously(on: MainActorSteps.executor.asUnownedSerialExecutor())
    }
  }
}
