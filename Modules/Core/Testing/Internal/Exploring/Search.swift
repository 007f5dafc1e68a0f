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
  var notes: [String] = []
  private(set) var moves: Int = 0
  private var runs: Int = 0
  /// A schedule that left a loop running on another thread. No other is run after it, since each
  /// could leave one more.
  private var spinning: Schedule<ActionType>?
  /// Whether the user has done anything in any schedule.
  private(set) var hasSent: Bool = false
  private(set) var mayBeEndless: Bool = false
  private(set) var hasLearnedTime: Bool = false

  init(_ scenario: Scenario<ActionType>) { self.scenario = scenario }

  var isEnded: Bool { shortest?.fault?.endsSearch == true || Task.isCancelled }

  var exploration: Exploration<ActionType> {
    let shortest = spinning ?? shortest
    let isExhaustive = hasTriedAll && !isEnded && spinning == nil && gaps.isSubset(of: .ofTheModel)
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
      await generate(limit)
    }
    if !hasTriedAll || isMerging || isEnded || gaps.contains(.timers) { await shrink() }
    await explainStuckEffect()
  }

  func refuse(_ message: String) {
    shortest = Schedule(scenario)
    shortest?.fault = .reported(message)
  }

  nonisolated(nonsending) func run(
    _ chooser: any Chooser<ActionType>, firings: Int = .max, limits: Limits? = nil
  ) async -> Schedule<ActionType> {
    if let spinning { return spinning }
    runs += 1
    // A long search must not keep a thread from the tests that run beside it.
    if runs % 32 == 0 { await Task.yield() }
    let schedule = Schedule(
      scenario, limits: limits ?? Limits(firings: firings, mayBeEndless: mayBeEndless))
    await schedule.run(chooser)
    if schedule.driver?.spinningLoop != nil { spinning = schedule }
    mayBeEndless = mayBeEndless || schedule.gaps.contains(.endlessEffects)
    hasLearnedTime = hasLearnedTime || schedule.hasLearnedTime
    return schedule
  }

  func count(_ schedule: Schedule<ActionType>) {
    schedules += 1
    moves += schedule.events.count
    gaps.formUnion(schedule.gaps)
    hasSent = hasSent || schedule.sentCount > 0
    if hasSent { gaps.remove(.noActions) }
    keepIfShortest(schedule)
  }

  func keepIfShortest(_ schedule: Schedule<ActionType>) {
    guard let fault = schedule.fault, !isEnded else { return }
    if fault.endsSearch || shortest.map(schedule.isShorter) ?? true { shortest = schedule }
  }

  /// Schedules of an endless effect are long, so a search also stops at 50 moves a schedule.
  func hasMoves(since start: Int = 0, _ limit: Int) -> Bool {
    (moves - start) / 50 < limit
  }
}
