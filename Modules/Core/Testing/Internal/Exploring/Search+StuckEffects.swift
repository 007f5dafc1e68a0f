import Core

extension Search {
  /// Within one schedule, an effect that nobody wakes looks like one that has escaped. It is a lost
  /// wake-up if it does not come back by itself, and another order shows it waiting and then woken.
  nonisolated(nonsending) func explainStuckEffect() async {
    guard let failure = shortest, case .stuck(let effect) = failure.fault else { return }
    // A hop to another thread is usually over by then.
    try? await Task.sleep(for: .milliseconds(50))
    guard failure.driver?.hasSeenEscape == false else { return }
    for index in 0..<100 {
      let watcher = WaitWatcher(
        origin: effect.origin.description,
        sampler: Sampler<ActionType>(run: index, seed: UInt64(index), mayPassTime: false))
      let limits = Limits(actions: failure.sentCount + index % 3, firings: 16, mayBeEndless: true)
      let sample = await run(watcher, limits: limits)
      if sample.driver?.hasSeenEscape == true { return }
      if watcher.waiters.contains(where: { $0.progress.withLock { $0.hasFinished } }) {
        return failure.fault = .lostWakeUp(effect)
      }
    }
  }
}

/// Samples an order, and notes the effects from one line that wait on neither a gate nor a clock.
private final class WaitWatcher<ActionType: Action>: Chooser {
  private let origin: String
  private let sampler: Sampler<ActionType>
  private(set) var waiters: [EffectExecutor] = []

  init(origin: String, sampler: Sampler<ActionType>) {
    self.origin = origin
    self.sampler = sampler
  }

  func choose(among moves: [Move], in schedule: Schedule<ActionType>) -> Move? {
    let strays = schedule.harness?.strayEffects.filter { $0.origin.description == origin } ?? []
    waiters += schedule.executors.filter { executor in
      strays.contains { $0 === executor.effect && !$0.awaitsCallback }
        && !moves.contains { $0.executor === executor }
    }
    return sampler.choose(among: moves, in: schedule)
  }
}
