/// Keeps an effect running for as long as any copy of its dispatcher exists.
final class JobLifetime: Sendable {
  let job: Job
  private let jobs: JobTable?

  init(job: Job, jobs: JobTable?) {
    self.job = job
    self.jobs = jobs
  }

  deinit {
    guard let jobs else { return }
    // Most jobs end outside any lock, and need no closure.
    guard StoreLock.current != nil else { return job.environment.lock.withLock { jobs.end(job) } }
    StoreLock.whenUnlocked { [job] in job.environment.lock.withLock { jobs.end(job) } }
  }

  /// Takes the innermost id from the job, so that it can no longer be joined or cancelled by that
  /// id. Returns false if it has been cancelled already.
  func removeInnermostID() -> Bool {
    job.environment.lock.withLock {
      if let (node, id) = job.conditions.ids.last { jobs?.remove(job, from: id, in: node) }
      return !job.hasEnded
    }
  }
}
