import Core

/// One thing that can happen next.
enum Move {
  /// The store is made. It is never a choice.
  case start
  /// The user sends one of the actions on offer.
  case send(Int)
  case step(index: Int, EffectExecutor)
  case fire(TestClock, at: TestClock.Instant)
  case release(Wait, Wait.Call, fails: Bool)
  /// It is never listed: a chooser puts it before a move that reads a clock, where alone it matters.
  case passMuchTime
  /// The app is killed and started again. It is never listed: see `Schedule.mayRelaunch`.
  case relaunch
  /// An effect that could be interrupted, or was, goes on.
  case carryOn(EffectExecutor)

  var executor: EffectExecutor? {
    switch self {
    case .step(_, let executor), .carryOn(let executor): executor
    case .release(let wait, _, _): wait.executor
    case .start, .send, .fire, .passMuchTime, .relaunch: nil
    }
  }

  var isSend: Bool { if case .send = self { true } else { false } }
  var isStep: Bool { if case .step = self { true } else { false } }
  var isTimer: Bool { if case .fire = self { true } else { false } }
  var isSuccess: Bool { if case .release(_, _, false) = self { true } else { false } }

  /// Whether two moves of one turn's list are the same.
  func isSame(as other: Move) -> Bool {
    switch (self, other) {
    case (.send(let one), .send(let other)), (.step(let one, _), .step(let other, _)): one == other
    case (.fire(let one, _), .fire(let other, _)): one === other
    case (.release(let one, _, let fails), .release(let other, _, let alike)):
      one === other && fails == alike
    default: false
    }
  }
}

extension Driver {
  /// Everything that can happen next, in an order that is the same in every run. Tokens of
  /// version 1 are positions in this list.
  func moves(sends: Int) -> [Move] {
    var moves: [Move] = []
    moves.reserveCapacity(8)
    for index in 0..<sends { moves.append(.send(index)) }
    for (index, step) in steps.enumerated() { moves.append(.step(index: index, step.executor)) }
    var clocks: [TestClock] = []
    for wait in waits {
      switch wait.reason {
      case .gate(let call):
        moves.append(.release(wait, call, fails: false))
        if call.failure != nil { moves.append(.release(wait, call, fails: true)) }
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

  /// Makes a move that is not the user's. Pruning leaves out only orders that no code can tell
  /// apart:
  ///
  /// - Opening a gate just readies its caller, so the caller's step is run with it.
  /// - A step that would not enter an effect's body touches nothing, so it is run at once.
  ///
  /// Two steps of the user's code are always tried in both orders, since they may share a fake.
  func make(_ move: Move, pruning: Bool) {
    switch move {
    case .start, .send, .carryOn, .relaunch:
      break
    case .step(let index, _):
      runStep(at: index)
    case .fire(let clock, let time):
      while let timer = clock.takeTimer(dueBy: time) {
        drive(for: timer.executor) { timer.resume() }
      }
    case .release(let wait, let call, let fails):
      let callersStep = steps.count
      drive(for: wait.executor) { wait.resume(throwing: fails ? call.failure : nil) }
      if pruning { runStep(at: callersStep) }
    case .passMuchTime:
      hasMuchTimePassed = true
    }
    while pruning, let index = steps.firstIndex(where: { $0.executor.effect?.isDormant == true }) {
      runStep(at: index)
    }
  }
}
