import Core

/// The task executor of one effect. It runs nothing: it queues each job with the test's driver.
final class Lane: TaskExecutor {
  /// The lane of the effect that this code is part of. Child tasks and `Task { }` inherit it.
  static let current: TaskLocal<Lane?> = TaskLocal(wrappedValue: nil)

  let driver: Driver
  /// Nil for the task of a late delivery to a subscriber.
  let effect: Job?

  init(driver: Driver, effect: Job?) {
    self.driver = driver
    self.effect = effect
  }

  var name: String { effect.map { "the effect from \($0.origin)" } ?? "a subscriber" }

  func enqueue(_ job: consuming ExecutorJob) {
    driver.enqueue(Step(job: UnownedJob(job), lane: self))
  }
}

/// An effect's code from one suspension to the next.
struct Step {
  let job: UnownedJob
  let lane: Lane

  func run() { job.runSynchronously(on: lane.asUnownedTaskExecutor()) }
}
