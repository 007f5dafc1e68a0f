extension JobTable {
  /// Applies a group's policy, and calls `admit` with the conditions on which its effects start.
  ///
  /// - Returns: The running jobs that the group joined.
  func apply(
    _ policy: EffectPolicy, id: AnyID, to outer: StartConditions, admit: (StartConditions) -> Void
  ) -> [Job] {
    var conditions = outer
    var (slot, joined) = (QueueSlot?.none, [Job]())
    let node = outer.owner.node
    conditions.ids.append((node, id))
    switch policy {
    case .tag:
      break
    case .replace(let delay):
      cancel(node.jobsByID[id], by: .replaced(id))
      if let delay { conditions.startTime = (outer.startTime ?? environment.now()) + delay }
    case .throttle(let interval):
      let now = environment.now()
      let start = node.throttles.startTime(
        for: id, ready: outer.startTime ?? now, now: now, interval: interval)
      guard start > now else { break }
      let waiting = node.jobsByID[id]?.filter { ($0.value.conditions.startTime ?? now) > now }
      cancel(waiting, by: .throttled(id))
      conditions.isThrottled = start != outer.startTime
      conditions.startTime = start
    case .queue:
      let name = SerialQueues.Name(path: node.path, id: id)
      // A group that stood twice in one queue would wait for itself.
      if !outer.slots.contains(where: { $0.name == name }) { slot = queues.join(name) }
    case .share:
      joined = joinableJobs(among: node.jobsByID[id]?.oldestFirst ?? [])
      guard joined.allSatisfy({ $0.hasDispatched && !$0.isStream }) else {
        for job in joined { emit(.joined(job, id: id)) }
        return joined
      }
      conditions.standsByFor += joined
      conditions.isShared = true
    }
    if let slot { conditions.slots.append(slot) }
    admit(conditions)
    if let slot { queues.leave(slot) }
    return joined
  }

  /// The jobs that a new `shared` request may join.
  ///
  /// Suppose a shared effect dispatches `.failed`, and a middleware answers with the same effect as
  /// a retry. The first is still running, but its result is already in. Joining it would drop the
  /// retry, so it is marked and never joined again.
  private func joinableJobs(among members: [Job]) -> [Job] {
    let running = members.filter { !$0.hasAnswered }
    let askers = dispatching.map { [$0] + $0.sharedAncestors } ?? []
    guard running.contains(where: { job in !job.isStream && askers.contains { $0 === job } }) else {
      return running
    }
    for job in running where !job.isStream { job.hasAnswered = true }
    return running.filter(\.isStream)
  }
}
