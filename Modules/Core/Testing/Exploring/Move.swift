import Core

/// One thing that can happen next.
enum Move<ActionType: Action> {
  case send(ActionType)
  case step(index: Int, Lane)
  case fire(TestClock, at: TestClock.Instant)
  case release(Wait, label: String, (any Error)?)
}

extension Harness {
  /// Everything that can happen next, in an order that is the same in every run.
  func moves(nextInScript action: ActionType?) -> [Move<ActionType>] {
    var moves: [Move<ActionType>] = []
    moves.reserveCapacity(8)
    if let action { moves.append(.send(action)) }
    for (index, step) in driver.steps.enumerated() { moves.append(.step(index: index, step.lane)) }
    var clocks: [TestClock] = []
    for wait in driver.waits {
      switch wait.reason {
      case .gate(let label, let failure):
        moves.append(.release(wait, label: label, nil))
        if let failure { moves.append(.release(wait, label: label, failure)) }
      case .timer(let clock, _):
        guard !clocks.contains(where: { $0 === clock }), let time = clock.nextDeadline else {
          break
        }
        clocks.append(clock)
        moves.append(.fire(clock, at: time))
      }
    }
    return moves
  }

  /// Makes a move. Pruning leaves out only orders that no code can tell apart:
  ///
  /// - Opening a gate just readies its caller, so the caller's step is run with it.
  /// - A step that would not enter an effect's body touches nothing, so it is run at once.
  ///
  /// Two steps of the user's code are always tried in both orders, since they may share a fake.
  func make(_ move: Move<ActionType>, pruning: Bool) {
    switch move {
    case .send(let action):
      send(action)
    case .step(let index, _):
      driver.runStep(at: index)
    case .fire(let clock, let time):
      driver.drive { while let timer = clock.takeTimer(dueBy: time) { timer.resume() } }
    case .release(let wait, _, let error):
      let callersStep = driver.steps.count
      driver.drive { wait.resume(throwing: error) }
      if pruning { driver.runStep(at: callersStep) }
    }
    while pruning, let index = driver.steps.firstIndex(where: { $0.lane.effect?.isDormant == true })
    {
      driver.runStep(at: index)
    }
  }
}
