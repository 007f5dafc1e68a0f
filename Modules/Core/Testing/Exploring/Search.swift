import Core

/// Runs the schedules of a scenario, and keeps the shortest that fails.
struct Search<ActionType: Action> {
  /// Schedules of an endless effect are long, so a search also stops at this many moves a schedule.
  private static var averageMoveLimit: Int { 50 }

  private let scenario: Scenario<ActionType>
  private var schedules: Int = 0
  private var moves: Int = 0
  private var isExhaustive: Bool = false
  private var wasAnyCut: Bool = false
  private var shortest: Schedule<ActionType>?

  init(_ scenario: Scenario<ActionType>) { self.scenario = scenario }

  var exploration: Exploration<ActionType> {
    Exploration(
      schedules: schedules, isExhaustive: isExhaustive && !wasAnyCut, failure: shortest?.failure)
  }

  nonisolated(nonsending) mutating func run(limit: Int, seed: UInt64) async {
    // Depth first: repeat the last schedule up to its last choice that has an untried option.
    var prefix: [Choice] = []
    while await mayGoOn(limit: limit) {
      prefix = run(prefix) { _ in 0 }
      while let last = prefix.last, last.index == last.count - 1 { prefix.removeLast() }
      if prefix.isEmpty { return isExhaustive = shortest?.fault?.endsSearch != true }
      prefix[prefix.count - 1].index += 1
    }
    var generator = SeededGenerator(seed: seed)
    while await mayGoOn(limit: limit, times: 2) {
      run([]) { Int.random(in: 0..<$0, using: &generator) }
    }
  }

  mutating func replay(_ token: String) {
    guard let choices = Choice.parse(token) else {
      shortest = Schedule(scenario, fault: .badToken(token))
      return
    }
    run(choices) { _ in 0 }
  }

  private nonisolated(nonsending) func mayGoOn(limit: Int, times: Int = 1) async -> Bool {
    // A long search must not keep a thread from the tests that run beside it.
    if schedules % 256 == 255 { await Task.yield() }
    return schedules / times < limit && moves / times / Self.averageMoveLimit < limit
      && shortest?.fault?.endsSearch != true && !Task.isCancelled
  }

  @discardableResult
  private mutating func run(_ prefix: [Choice], thenChoose choose: (Int) -> Int) -> [Choice] {
    var schedule = Schedule(scenario)
    schedule.run(prefix, thenChoose: choose)
    schedules += 1
    moves += schedule.events.count
    wasAnyCut = wasAnyCut || schedule.wasCut
    if let fault = schedule.fault, fault.endsSearch || shortest.map(schedule.isShorter) ?? true {
      shortest = schedule
    }
    return schedule.choices
  }
}
