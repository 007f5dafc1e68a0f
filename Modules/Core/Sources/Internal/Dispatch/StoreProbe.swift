/// Tells a test what happens inside a store. An ordinary store has no probe.
@usableFromInline
package protocol StoreProbe: Sendable {
  /// How many actions have been reduced. It is read under the store's lock.
  var actionCount: Int { get }

  /// An effect is about to read the state or to dispatch. It is called outside the lock.
  func effectWillUseStore(isRead: Bool)

  /// The action that is being reduced is for a child that is not there.
  func didMissChild(_ state: Any.Type)
}

/// Tells a test that an action was for a child that is not there. It is not inlined, which keeps
/// the dispatch path small.
@usableFromInline @inline(never)
func noteAbsentChild(_ state: Any.Type) { StoreLock.current?.probe?.didMissChild(state) }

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
      for job in effects.jobs.all where !job.conditions.outlivesRoot { effects.jobs.cancel(job) }
    }
  }
}
