import Core

extension Search {
  /// Runs random schedules. A few more after a failure may find a shorter one.
  nonisolated(nonsending) func sample(_ limit: Int, afterFailure: Int) async {
    let firstMove = moves
    for index in 0..<limit {
      guard !isEnded, shortest == nil || index < afterFailure, hasMoves(since: firstMove, limit)
      else { return }
      // Most bugs need few actions, so the first schedules are short, and so is every other one.
      let longest = min(scenario.maxActions, 2 + index / 3, index % 2 == 0 ? 4 : .max)
      let actions = Int.random(in: 1...max(longest, 1), using: &generator)
      let start = generator
      let schedule = await runSample(index, actions: actions)
      // A failure counts only if it can be had again.
      if index == 0 || schedule.fault != nil && shortest == nil {
        generator = start
        schedule.expectSame(as: await runSample(index, actions: actions, like: schedule))
      }
      count(schedule)
    }
  }

  nonisolated(nonsending) func runSample(
    _ index: Int, actions: Int, plan: [String]? = nil, like earlier: Schedule<ActionType>? = nil
  ) async -> Schedule<ActionType> {
    let limits =
      earlier?.limits
      ?? Limits(
        actions: actions, firings: 8 + 2 * max(actions, scenario.script.count),
        mayBeEndless: mayBeEndless, mayPassTime: hasLearnedTime)
    let sampler = Sampler<ActionType>(
      run: index, seed: generator.next(), mayPassTime: limits.mayPassTime, plan: plan)
    return await run(sampler, limits: limits)
  }

}
