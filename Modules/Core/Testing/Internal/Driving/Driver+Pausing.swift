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

  private func reach(_ pause: Pause) {
    if let onPause, isDriving { onPause(pause) }
  }
}
