/// A store's running effects, by id. It is Sendable because it is used only under the store's lock.
final class JobTable: @unchecked Sendable {
  let environment: Environment
  var lines: Lines = Lines()
  var throttles: Throttles = Throttles()
  /// The job whose action is being reduced.
  var dispatching: Job?
  private var running: [Int: Job] = [:]
  private var members: [EffectKey: Set<Int>] = [:]
  private var lastSerial: Int = 0

  init(environment: Environment) { self.environment = environment }

  var all: [Job] { jobs(running.keys) }

  subscript(key: EffectKey) -> [Job] { jobs(members[key] ?? []) }

  func add(origin: Origin, isStream: Bool, terms: Terms) -> Job {
    lastSerial += 1
    let job = Job(
      origin: origin, isStream: isStream, serial: lastSerial, terms: terms,
      environment: environment)
    running[job.serial] = job
    for key in terms.keys { members[key, default: []].insert(job.serial) }
    for turn in terms.turns { turn.add(job) }
    if !isStream { environment.unsettled.enter() }
    return job
  }

  func end(_ job: Job) {
    guard !job.hasEnded else { return }
    job.hasEnded = true
    job.task = nil
    running[job.serial] = nil
    for key in job.terms.keys { remove(job, from: key) }
    for turn in job.terms.turns { lines.leave(turn) }
    for latch in job.awaitedBy { latch.leave() }
    if !job.isStream { environment.unsettled.leave() }
  }

  func cancel(_ job: Job) {
    if let task = job.task { StoreLock.whenUnlocked(task.cancel) }
    end(job)
  }

  func cancelAll() { all.forEach(cancel) }

  /// Acts on what has become of the children that a job is tied to.
  func update(_ job: Job, standing: Standing) {
    job.isMuted = !standing.mayDeliver
    switch standing {
    case .live: break
    case .removed: cancel(job)
    case .orphaned(let depth, _):
      // The next child in that place has the same ids, and must neither cancel nor join this job.
      for key in job.terms.keys where key.scopes.count >= depth { remove(job, from: key) }
    }
  }

  private func remove(_ job: Job, from key: EffectKey) {
    members[key]?.remove(job.serial)
    if members[key]?.isEmpty == true { members[key] = nil }
  }

  /// Oldest first, so that a run can be repeated exactly.
  private func jobs(_ serials: some Sequence<Int>) -> [Job] {
    serials.sorted().compactMap { running[$0] }
  }
}
