import Dispatch

/// Stands in for the main actor's executor while a move is made, so that each job there is a step.
///
/// Otherwise a `Task { }` that starts on the main actor could not be told from another test's. The
/// moves are made on the main queue, so its jobs still run beside no other work of the main actor.
final class MainActorSteps: SerialExecutor {
  /// It is static because a task may keep an executor's address for as long as it likes.
  static let executor: MainActorSteps = MainActorSteps()

  func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    if Driver.onThisThread?.capture(job, for: .mainActor) != true { runLater(job) }
  }

  func runLater(_ job: UnownedJob) {
    DispatchQueue.main.async { job.runSynchronously(on: self.asUnownedSerialExecutor()) }
  }

  func checkIsolated() { dispatchPrecondition(condition: .onQueue(.main)) }
}
