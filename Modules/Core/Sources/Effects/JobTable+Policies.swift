extension JobTable {
  /// Applies a group's policy, and calls `admit` with the terms on which its effects may start.
  ///
  /// - Returns: The running jobs that the group joined in place of starting.
  func apply(_ policy: Policy, key: EffectKey, terms outer: Terms, admit: (Terms) -> Void) -> [Job]
  {
    var terms = outer
    var turn: Turn?
    terms.keys.append(key)
    switch policy {
    case .tag:
      break
    case .delay(let duration):
      terms.startTime = (terms.startTime ?? environment.now()) + duration
    case .throttle(let interval):
      let now = environment.now()
      let start = throttles.startTime(for: key, now: now, interval: interval)
      guard start > now else { break }
      for job in self[key] where (job.terms.startTime ?? now) > now { cancel(job) }
      terms.startTime = max(start, terms.startTime ?? start)
    case .queue:
      // A group that stood twice in one line would wait for itself.
      guard !terms.turns.contains(where: { $0.key == key }) else { break }
      turn = lines.join(key)
    case .share:
      // An effect that asks again, as for a retry, cannot be answered by itself.
      let running = self[key].filter { $0 !== dispatching || $0.isStream }
      guard running.isEmpty else { return running }
    }
    if let turn { terms.turns.append(turn) }
    admit(terms)
    if let turn { lines.leave(turn) }
    return []
  }
}
