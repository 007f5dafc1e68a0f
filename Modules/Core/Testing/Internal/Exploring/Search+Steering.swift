import Core

extension Search {
  /// Makes up what the user does, until a schedule fails.
  ///
  /// Most bugs need few actions, so the first schedules are short and start afresh. After those, most
  /// go back to a promising situation of an earlier one, and on from there.
  nonisolated(nonsending) func generate(_ limit: Int) async {
    let coverage = Coverage<ActionType>(initState: scenario.initState)
    for index in 0..<limit {
      guard !isEnded, shortest == nil else { return }
      let isAfresh = index < 40 || index % 8 < 2
      let trail =
        isAfresh ? nil : coverage.promisingTrail(maxActions: scenario.maxActions, using: &generator)
      let room = scenario.maxActions - (trail?.sends ?? 0)
      let longest =
        trail == nil ? min(room, 2 + index / 3, index % 2 == 0 ? 4 : .max) : min(room, 10)
      let limits = limits(
        actions: .random(in: 1...longest, using: &generator), after: trail ?? Trail())
      let sampler = sampler(index, within: limits)
      sampler.isUserQuick = trail != nil && .random(using: &generator)
      let order = SteeredOrder(trail ?? Trail(), then: (sampler, coverage))
      let schedule = await run(order, limits: limits)
      // A failure counts only if it can be had again.
      if index == 0 || schedule.fault != nil {
        schedule.expectSame(as: await run(SteeredOrder(order.trail), limits: limits))
      }
      count(schedule)
    }
  }
}
