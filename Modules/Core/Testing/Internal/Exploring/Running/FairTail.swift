import Core

/// The end of a schedule: it gives everything that is left its turn, and checks the outcome.
///
/// If the effects come to rest, the outcome must hold then. If they go on for good, as a poller
/// does, it must come to hold at a moment when only timers are waiting.
final class FairTail<ActionType: Action> {
  private let schedule: Schedule<ActionType>
  private let harness: Harness<ActionType>
  private var count: Int = 0
  private var lastQuiet: Int = 0
  private var hasHeld: Bool = false
  /// How many events there were when the outcome was first found wrong, and has been since.
  private var wrongSince: Int?

  init(_ schedule: Schedule<ActionType>, _ harness: Harness<ActionType>) {
    self.schedule = schedule
    self.harness = harness
  }

  nonisolated(nonsending) func run() async {
    let (firstWaits, firstFirings) = (harness.driver.waits, schedule.firings)
    while schedule.fault == nil {
      let moves = schedule.moves(mayInvent: false)
      if moves.isEmpty { return schedule.fault = faultAtRest() }
      let isLate = count >= 200
      let hasCaughtUp =
        schedule.firings >= firstFirings + 2 && !firstWaits.contains { $0.isPending }
      if isQuiet(moves) { check(counts: hasCaughtUp || isLate) }
      // Until effects are known to be endless, they get all their moves to come to rest.
      if hasHeld && schedule.limits.mayBeEndless || count == Schedule<ActionType>.moveLimit {
        return endWithoutRest(moves)
      }
      await schedule.make(next(among: moves), among: moves)
      count += 1
    }
  }

  /// Ready work first, then the user, then replies, then timers. Now and then the later ones go
  /// first, so that an effect that never ends starves nothing.
  private func next(among moves: [Move]) -> Move {
    let timers = moves.filter(\.isTimer)
    let timer = timers.isEmpty ? nil : timers[schedule.firings % timers.count]
    let waiting = moves.first(where: \.isSend) ?? moves.first(where: \.isSuccess) ?? timer
    if count % 64 == 63, let timer { return timer }
    if count % 32 == 31, let waiting { return waiting }
    return moves.first(where: \.isStep) ?? waiting ?? moves[0]
  }

  /// Whether only timers wait or, since a long poll always has a call open, have long failed to.
  private func isQuiet(_ moves: [Move]) -> Bool {
    guard moves.allSatisfy(\.isTimer) else {
      return count - lastQuiet > 100 && !moves.contains { $0.isStep || $0.isSend }
    }
    lastQuiet = count
    return true
  }

  private func check(counts: Bool) {
    let holds = schedule.scenario.outcome(schedule.state)
    wrongSince = holds ? nil : wrongSince ?? schedule.events.count
    hasHeld = hasHeld || holds && counts
  }

  private func endWithoutRest(_ moves: [Move]) {
    schedule.gaps.insert(.endlessEffects)
    if !moves.contains(where: \.isStep), !harness.strayEffects.isEmpty {
      schedule.gaps.insert(.strayEffect)
    }
    guard !hasHeld else { return }
    // Their loops may not heed cancellation either.
    for move in moves where move.isStep && wrongSince == nil { move.executor?.abandon() }
    schedule.fault =
      wrongSince == nil ? .neverRests(moves.lazy.compactMap(\.executor).first) : .outcomeNeverHolds
    // The rest of the story would only repeat itself.
    schedule.chosenCount = min(schedule.chosenCount, wrongSince ?? 20)
    schedule.events.removeLast(schedule.events.count - (wrongSince ?? 20))
    schedule.entries.removeLast(schedule.entries.count - (schedule.events.last?.entryCount ?? 0))
  }

  private func faultAtRest() -> Fault? {
    // Strays first: one that comes back meanwhile has told the driver by the time it is asked.
    let strays = harness.strayEffects
    if let message = harness.driver.takeFailures().first { return .reported(message) }
    if let stray = strays.first {
      // Cancelling a loop around a real sleep would make it spin.
      for executor in schedule.executors where executor.effect === stray { executor.abandon() }
      return .stuck(stray)
    }
    if !harness.unparkedEffects.isEmpty { schedule.gaps.insert(.openStream) }
    return schedule.scenario.outcome(schedule.state) ? nil : .outcome
  }
}
