/// A store's running effects. It is Sendable because it is used only under the store's lock.
final class JobTable: @unchecked Sendable {
  let environment: StoreEnvironment
  var queues: SerialQueues = SerialQueues()
  /// The job whose action is being reduced.
  @exclusivity(unchecked) var dispatching: Job?
  /// Whether a test has killed the app. The jobs' actions are then dropped.
  @exclusivity(unchecked) var isHalted: Bool = false
  /// How many actions have been reduced, if the store has a listener.
  @exclusivity(unchecked) var actionCount: Int = 0
  /// The number of the action whose effects are being started.
  @exclusivity(unchecked) var cause: Int = 0
  @exclusivity(unchecked) private var running: [Int: Job] = [:]
  @exclusivity(unchecked) private var lastSerial: Int = 0

  init(environment: StoreEnvironment) { self.environment = environment }

  var all: [Job] { running.oldestFirst }

  func add(origin: SourceLine, isStream: Bool, conditions: StartConditions) -> Job {
    lastSerial += 1
    var conditions = conditions
    // The job does not keep these, or a long run of standbys would keep every one before it.
    let joined = exchange(&conditions.standsByFor, with: [])
    let job = Job(
      origin: origin, isStream: isStream || conditions.isBackground, serial: lastSerial,
      cause: cause, conditions: conditions, environment: environment)
    running[job.serial] = job
    job.sharedAncestors = dispatching?.runningSharedLineage ?? []
    conditions.owner.retain()
    for node in conditions.owner.cancellers { node.jobs[job.serial] = job }
    for (node, id) in conditions.ids where !node.hasGone {
      node.jobsByID[id, default: [:]][job.serial] = job
    }
    for slot in conditions.slots { slot.add(job) }
    for shared in joined { shared.standbys.append((job, job.holdBack())) }
    if !job.isStream { environment.unsettled.enter() }
    emitPlan(of: job, standsBy: !joined.isEmpty)
    return job
  }

  func end(_ job: Job, cancelledBy cancellation: Cancellation? = nil) {
    guard !job.hasEnded else { return }
    emit(.effect(job, cancellation.map(EffectEvent.cancelled) ?? .finished))
    (job.hasEnded, job.task, job.sharedAncestors, running[job.serial]) = (true, nil, [], nil)
    for (node, id) in job.conditions.ids { remove(job, from: id, in: node) }
    for node in job.conditions.owner.cancellers { node.jobs[job.serial] = nil }
    job.conditions.owner.release()
    for slot in job.conditions.slots { queues.leave(slot) }
    for standby in exchange(&job.standbys, with: []) { standby.wait.leave() }
    for completion in job.awaitedBy { completion.counter.leave() }
    if !job.isStream { environment.unsettled.leave() }
  }

  /// Takes note that one of a job's actions is about to be reduced.
  func willDispatch(_ job: Job) {
    (dispatching, job.hasDispatched) = (job, true)
    for standby in exchange(&job.standbys, with: []) { cancel(standby.job, by: .answered) }
  }

  func cancel(_ job: Job, by cancellation: Cancellation) {
    if let task = job.task { StoreLock.whenUnlocked(task.cancel) }
    end(job, cancelledBy: cancellation)
  }

  func cancel(_ jobs: [Int: Job]?, by cancellation: @autoclosure () -> Cancellation) {
    jobs?.oldestFirst.forEach { cancel($0, by: cancellation()) }
  }

  func cancelAll(by cancellation: Cancellation = .ended) { cancel(running, by: cancellation) }

  /// Takes an id from a job, so that it can be neither joined nor cancelled by that id.
  func remove(_ job: Job, from id: AnyID, in node: Node) {
    node.jobsByID[id]?[job.serial] = nil
    if node.jobsByID[id]?.isEmpty == true { node.jobsByID[id] = nil }
  }
}

extension [Int: Job] {
  /// In a fixed order, so that a run can be repeated exactly.
  var oldestFirst: [Job] { values.sorted { $0.serial < $1.serial } }
}
