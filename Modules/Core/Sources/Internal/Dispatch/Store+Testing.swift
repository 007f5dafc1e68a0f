// What a test does to a store, and an app cannot.
extension Store {
  /// Hashes the effects' ids and throttles. Two stores with equal states may still differ in these.
  package func hashPolicies(into hasher: inout Hasher) {
    lock.withLock {
      for job in effects.jobs.all {
        hasher.combine([
          job.hasAnswered, job.conditions.isShared && job.hasDispatched,
          job.conditions.owner.node.hasGone,
        ])
        hasher.combine(job.runningSharedLineage.count)
        hasher.combine(job.conditions.ids.map(\.id))
      }
      hasher.combine(root.allThrottles)
    }
  }

  /// Drops every later action of an effect, and cancels nothing, since that would run the app's code.
  package func halt() { lock.withLock { effects.jobs.isHalted = true } }

  /// Cancels the effects that a parent would cancel by removing this store's state as its child.
  package func cancelEffectsAsIfRemoved() {
    lock.withLock {
      for job in effects.jobs.all where !job.conditions.outlivesRoot {
        effects.jobs.cancel(job, by: .closed(ChildName(root)))
      }
    }
  }
}
