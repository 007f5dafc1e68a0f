import Core

extension Search {
  /// Replaces the failure with shorter ones of its kind, for as long as it finds any.
  nonisolated(nonsending) func shrink() async {
    switch shortest?.fault {
    case nil, .diverged, .dependentFakes, .neverRests: return
    default: break
    }
    // Bounded by moves, since each try at an endless effect's outcome takes a thousand.
    var budget = 50_000
    while let before = shortest, budget > 0, !Task.isCancelled {
      await leaveOutMoves(budget: &budget)
      if scenario.actions != nil { await leaveOutActions(budget: &budget) }
      if shortest === before { return }
    }
  }

  /// Leaves out stretches of the order, from long ones to single moves.
  private nonisolated(nonsending) func leaveOutMoves(budget: inout Int) async {
    var names = shortest?.moveNames ?? []
    var length = max(names.count / 2, 1)
    while length > 0 {
      var end = names.count
      while end > 0, budget > 0 {
        let start = max(end - length, 0)
        let fewer = Array(names[..<start] + names[end...])
        if adopt(await run(NamedOrder(fewer)), budget: &budget) {
          names = shortest?.moveNames ?? []
        }
        end = min(start, names.count)
      }
      length /= 2
    }
  }

  /// Leaves out one or two of the user's actions, and searches anew for an order of the rest.
  private nonisolated(nonsending) func leaveOutActions(budget: inout Int) async {
    guard let failure = shortest else { return }
    let sends = failure.names(ofFirst: failure.events.count).filter { $0.verb == .send }.map(
      \.subject)
    for length in 1...2 {
      for start in sends.indices.dropLast(length - 1) {
        let plan = Array(sends[..<start] + sends[(start + length)...])
        for index in 0..<24 where budget > 0 {
          if adopt(await runSample(index, actions: plan.count, plan: plan), budget: &budget) {
            return
          }
        }
      }
    }
  }

  private func adopt(_ candidate: Schedule<ActionType>, budget: inout Int) -> Bool {
    budget -= candidate.moveCount
    guard let failure = shortest, candidate.fault?.heading == failure.fault?.heading,
      candidate.isShorter(than: failure)
    else { return false }
    shortest = candidate
    return true
  }
}
