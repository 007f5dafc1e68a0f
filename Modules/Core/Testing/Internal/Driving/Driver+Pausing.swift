import Core

/// A moment in the middle of a step at which the explorer can run other moves, as threads would.
enum Pause: Hashable {
  case beforeUse(Int)
  case afterUse(Int)
  case afterStartingTask(Int)
}

// How the driver learns of those moments. A step cannot be suspended there, so the other moves run
// inside the call that tells of it.
extension Driver {
  func effectWillUseStore(isRead: Bool) {
    let pause = withActivity { activity -> Pause? in
      activity.storeUses += 1
      if isRead { activity.stateReads += 1 }
      return activity.isInEffect ? .beforeUse(activity.storeUses) : nil
    }
    if let pause { reach(pause) }
    withActivity { $0.depth += 1 }
  }

  func effectDidUseStore() {
    let pause = withActivity { activity -> Pause? in
      activity.depth -= 1
      return activity.isInEffect ? .afterUse(activity.storeUses) : nil
    }
    if let pause { reach(pause) }
  }

  /// Notes a job that an effect's own code has made ready: a child task, or the reader of a stream.
  func didReady(_ job: JobHeader, isNew: Bool) {
    let pause = withActivity { activity -> Pause? in
      guard activity.isInEffect else { return nil }
      activity.hasReadiedWork = true
      guard let task = job.task, let current = JobHeader.currentTask, task != current else {
        return nil
      }
      activity.hasWokenTask = true
      // Whoever wakes a task may hold a lock that it needs. Starting a child is safe.
      guard isNew, job.isChildTask else { return nil }
      activity.startedTasks += 1
      return .afterStartingTask(activity.startedTasks)
    }
    if let pause { reach(pause) }
  }

  /// Whether the running code may be the cancellation handler of one of this effect's tasks. The
  /// runtime holds that task's lock meanwhile, and to run it on the same thread would corrupt it.
  func mayBeCancellingTask(of executor: EffectExecutor) -> Bool {
    // The children of a cancelled task were cancelled with it, so their handlers have run.
    guard !Task.isCancelled else { return false }
    return steps.contains { $0.executor === executor && TaskAddress($0.job)?.isCancelled == true }
      || waits.contains { $0.executor === executor && $0.isOfCancelledTask }
  }

  private func reach(_ pause: Pause) {
    if let onPause, isDriving { onPause(pause) }
  }
}
