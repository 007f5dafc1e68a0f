import Core

extension Schedule {
  /// Called just before an effect uses the store again in one move, where another thread could
  /// come between. With `.preemption`, the chooser may make that happen, right here.
  func effectWillUseStore() {
    guard let driver, let executor = driver.runningExecutor else { return }
    guard scenario.options.contains(.preemption) else {
      gaps.insert(.insideMoves)
      return
    }
    guard let chooser, !wasPreempted, !isOver else { return }
    collectEntries()
    let moves = choices()
    guard !isOver, !moves.isEmpty, let move = chooser.interrupt(with: moves, in: self) else {
      return
    }
    wasPreempted = true
    let mark = interruption
    var activity = endEvent()
    begin(move, among: moves)
    events[events.count - 1].interruption = mark
    activity.add(endEvent())
    events.append(Event(move: .carryOn(executor)))
    driver.withActivity { $0.add(activity) }
  }

  /// What a token puts before the name of a move that interrupts at this moment.
  var interruption: String {
    "before its use \(driver?.withActivity { $0.storeUses } ?? 0) of the store, "
  }
}
