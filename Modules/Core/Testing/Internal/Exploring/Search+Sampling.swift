import Core

extension Search {
  /// Runs random orders of a script. A few more after a failure may find a shorter one.
  nonisolated(nonsending) func sample(_ limit: Int, afterFailure: Int) async {
    let firstMove = moves
    for index in 0..<limit {
      guard !isEnded, shortest == nil || index < afterFailure, hasMoves(since: firstMove, limit)
      else { return }
      let start = generator
      let schedule = await runSample(index, actions: 0)
      // A failure counts only if it can be had again.
      if index == 0 || schedule.fault != nil && shortest == nil {
        generator = start
        schedule.expectSame(as: await runSample(index, actions: 0, like: schedule))
      }
      count(schedule)
    }
  }

  nonisolated(nonsending) func runSample(
    _ index: Int, actions: Int, plan: [String]? = nil, like earlier: Schedule<ActionType>? = nil
  ) async -> Schedule<ActionType> {
    let limits = earlier?.limits ?? limits(actions: actions)
    return await run(sampler(index, within: limits, plan: plan), limits: limits)
  }

  /// For a schedule that follows a trail, and then makes up so many more actions.
  func limits(actions: Int, after trail: Trail = Trail()) -> Limits {
    Limits(
      actions: trail.sends + actions,
      firings: trail.firings + 8 + 2 * max(actions, scenario.script.count),
      mayBeEndless: mayBeEndless, mayPassTime: hasLearnedTime)
  }

  func sampler(_ index: Int, within limits: Limits, plan: [String]? = nil) -> Sampler<ActionType> {
    Sampler(run: index, seed: generator.next(), mayPassTime: limits.mayPassTime, plan: plan)
  }
}
