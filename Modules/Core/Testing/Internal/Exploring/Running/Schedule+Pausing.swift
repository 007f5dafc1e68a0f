import Core

// Moves in the middle of a step. There are two reasons for them:
//
// - A step that has started or woken a task runs beside that task. So before each later use of the
//   store, any number of other moves may come first.
// - With `.preemption`, one move may come at any pause, once in a schedule.
extension Schedule {
  func reach(_ pause: Pause) {
    guard let driver, let executor = driver.runningExecutor else { return }
    var (isBetweenUses, isBesideWork) = (false, false)
    if case .beforeUse(let number) = pause {
      (isBetweenUses, isBesideWork) = (number > 1, driver.withActivity { $0.hasReadiedWork })
    }
    if isBesideWork {
      // The outer step could not go on before the inner one, so some orders would still be missed.
      if self.pause != nil { gaps.insert(.overlappingPauses) }
      interrupt(executor, at: pause, limit: .max)
    } else if !scenario.options.contains(.preemption) {
      if isBetweenUses { gaps.insert(.insideMoves) }
      if self.pause == nil { chooser?.cannotInterrupt(at: pause) }
    } else if isBetweenUses || !scenario.options.contains(.independentFakes) {
      // The other pauses differ from the ends of the step only in what a shared fake sees.
      gaps.insert(.furtherPreemption)
      if !wasPreempted, interrupt(executor, at: pause, limit: 1) { wasPreempted = true }
    }
  }

  /// Lets the chooser make some moves, and says whether it made any.
  @discardableResult
  private func interrupt(_ executor: EffectExecutor, at pause: Pause, limit: Int) -> Bool {
    guard let driver, let chooser, self.pause == nil, !isOver else { return false }
    guard !driver.mayBeCancellingTask(of: executor) else {
      gaps.insert(.cancelledTasks)
      return false
    }
    self.pause = pause
    defer { self.pause = nil }
    collectEntries()
    var (paused, count) = (Activity?.none, 0)
    while count < limit, !isOver, events.count <= Self.moveLimit {
      let moves = choices()
      guard !moves.isEmpty, let move = chooser.interrupt(with: moves, in: self) else { break }
      paused = paused ?? endEvent()
      begin(move, among: moves)
      paused?.add(endEvent())
      count += 1
    }
    guard let paused else { return false }
    events.append(Event(move: .carryOn(executor)))
    driver.withActivity { activity in
      activity.add(paused)
      activity.resume(paused)
    }
    return true
  }
}
