import Core

/// Runs the schedules of a scenario, and keeps the shortest that fails.
final class Search<ActionType: Action> {
  let scenario: Scenario<ActionType>
  /// The schedules that the report counts. Repeats, probes and shrinking are not among them.
  var schedules: Int = 0
  var shortest: Schedule<ActionType>?
  var gaps: Gaps = []
  var hasTriedAll: Bool = false
  var isMerging: Bool = false
  var generator: SeededGenerator = SeededGenerator(seed: 0)
  private var notes: [String] = []
  private var moves: Int = 0
  private var runs: Int = 0
  private var mayBeEndless: Bool = false
  private var hasLearnedTime: Bool = false

  init(_ scenario: Scenario<ActionType>) { self.scenario = scenario }

  var isEnded: Bool { shortest?.fault?.endsSearch == true || Task.isCancelled }

  var exploration: Exploration<ActionType> {
    let isExhaustive = hasTriedAll && !isEnded && gaps.isSubset(of: .ofTheModel)
    let extent =
      switch (isExhaustive, isMerging) {
      case (true, false): "Ran all \(schedules) schedules."
      case (true, true):
        "Covered every order in \(schedules) schedules, if the fakes are independent."
      case (false, _): "Ran \(schedules) schedules, which is not exhaustive."
      }
    return Exploration(
      schedules: schedules, isExhaustive: isExhaustive, failure: shortest?.failure, extent: extent,
      gaps: shortest == nil ? notes + gaps.sentences : [])
  }

  nonisolated(nonsending) func run(limit: Int, seed: UInt64) async {
    generator = SeededGenerator(seed: seed)
    guard limit > 0, scenario.actions == nil || scenario.maxActions > 0 else {
      return refuse("Nothing was run. Give explore a limit, and maxActions, of at least 1.")
    }
    if scenario.actions == nil {
      await enumerate(limit: limit)
    } else {
      gaps = [.generatedActions, .noActions]
      await sample(limit, afterFailure: 0)
    }
    if !hasTriedAll || isMerging || isEnded || gaps.contains(.timers) { await shrink() }
    await explainStuckEffect()
  }

  nonisolated(nonsending) func replay(_ token: String) async {
    if let order = NumberedOrder<ActionType>(token: token) {
      let schedule = await run(order)
      if schedule.fault?.endsSearch != true, !order.choices.isEmpty { schedule.fault = .diverged }
      count(schedule)
    } else if let names = Token.names(in: token) {
      let order = NamedOrder<ActionType>(names)
      let schedule = await run(order)
      count(schedule)
      let missed = order.skipped + order.remaining
      notes = missed.map { "Skipped, as it can no longer happen: \($0)" }
      // A fix may take an action off offer. But with none left, the test would check nothing.
      if shortest == nil, let send = missed.first(where: { $0.hasPrefix(Token.send) }),
        scenario.actions == nil || schedule.sentCount == 0
      {
        refuse("The token does not fit: \(send) is not possible. Explore again for a new token.")
      }
    } else {
      refuse("\(render(token)) is not a token. Copy the one at the end of a failure's story.")
    }
    await explainStuckEffect()
  }

  func refuse(_ message: String) {
    shortest = Schedule(scenario)
    shortest?.fault = .reported(message)
  }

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

  nonisolated(nonsending) func run(
    _ chooser: any Chooser<ActionType>, firings: Int = .max, limits: Limits? = nil
  ) async -> Schedule<ActionType> {
    runs += 1
    // A long search must not keep a thread from the tests that run beside it.
    if runs % 256 == 0 { await Task.yield() }
    let schedule = Schedule(
      scenario, limits: limits ?? Limits(firings: firings, mayBeEndless: mayBeEndless))
    await schedule.run(chooser)
    mayBeEndless = mayBeEndless || schedule.gaps.contains(.endlessEffects)
    hasLearnedTime = hasLearnedTime || schedule.hasLearnedTime
    return schedule
  }

  func count(_ schedule: Schedule<ActionType>) {
    schedules += 1
    moves += schedule.events.count
    gaps.formUnion(schedule.gaps)
    if schedule.sentCount > 0 { gaps.remove(.noActions) }
    keepIfShortest(schedule)
  }

  func keepIfShortest(_ schedule: Schedule<ActionType>) {
    guard let fault = schedule.fault, !isEnded else { return }
    if fault.endsSearch || shortest.map(schedule.isShorter) ?? true { shortest = schedule }
  }

  /// Schedules of an endless effect are long, so a search also stops at 50 moves a schedule.
  func hasMoves(since start: Int = 0, _ limit: Int) -> Bool {
    scenario.actions != nil || (moves - start) / 50 < limit
  }
}
