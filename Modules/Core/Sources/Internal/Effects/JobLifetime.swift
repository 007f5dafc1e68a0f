/// Keeps an effect running for as long as any copy of its dispatcher exists.
final class JobLifetime: Sendable {
  let job: Job
  private let jobs: JobTable

  init(job: Job, jobs: JobTable) {
    self.job = job
    self.jobs = jobs
  }

  deinit {
    StoreLock.whenUnlocked { [job, jobs] in job.environment.lock.withLock { jobs.end(job) } }
  }

  /// From now on, removing a child that the job belongs to does not cancel it. Its actions are
  /// still dropped once that child has gone.
  func surviveClosing() {
    job.environment.lock.withLock {
      for node in job.conditions.owner.cancellers { node.jobs[job.serial] = nil }
    }
  }

  /// Takes the innermost id from the job, so that it can no longer be joined or cancelled by that
  /// id. Returns false if it has been cancelled already.
  func removeInnermostID() -> Bool {
    job.environment.lock.withLock {
      if let (node, id) = job.conditions.ids.last { jobs.remove(job, from: id, in: node) }
      return !job.hasEnded
    }
  }
}
