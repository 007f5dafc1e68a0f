import Core

/// One run of a scenario, on a store of its own.
struct Schedule<ActionType: Action> {
  struct Event {
    let move: Move<ActionType>
    let entries: [Harness<ActionType>.Entry]
  }

  /// An effect that never ends would make a schedule endless.
  private static var moveLimit: Int { 1_000 }

  let scenario: Scenario<ActionType>
  private(set) var events: [Event] = []
  private(set) var choices: [Choice] = []
  private(set) var fault: Fault?
  private(set) var wasCut: Bool = false
  private var actionCount: Int = 0

  init(_ scenario: Scenario<ActionType>, fault: Fault? = nil) {
    self.scenario = scenario
    self.fault = fault
  }

  func isShorter(than other: Schedule) -> Bool {
    (actionCount, events.count) < (other.actionCount, other.events.count)
  }

  /// Follows the given choices and then `choose`, until something fails or nothing is left to run.
  mutating func run(_ prefix: [Choice], thenChoose choose: (_ count: Int) -> Int) {
    let harness = Harness(
      initState: scenario.initState, middlewares: scenario.middlewares(), clock: TestClock())
    defer { harness.close() }
    events.reserveCapacity(16)
    var sent = 0
    while fault == nil {
      let moves = harness.moves(
        nextInScript: sent < scenario.script.count ? scenario.script[sent] : nil)
      if moves.isEmpty { return fault = faultAtRest(harness, prefix: prefix) }
      if events.count == Self.moveLimit { return wasCut = true }
      if moves.count > 1 {
        let given = prefix.dropFirst(choices.count).first
        guard given?.count ?? moves.count == moves.count else {
          return fault = Fault.reported(by: harness.driver) ?? .diverged
        }
        choices.append(given ?? Choice(index: choose(moves.count), count: moves.count))
      }
      let move = moves[moves.count > 1 ? choices[choices.count - 1].index : 0]
      if case .send = move { sent += 1 }
      harness.make(move, pruning: scenario.prunes)
      record(move, in: harness)
    }
  }

  private mutating func record(_ move: Move<ActionType>, in harness: Harness<ActionType>) {
    var entries = harness.takeEntries()
    for index in 0..<entries.count where !scenario.invariant(entries[index].state) {
      (entries, fault) = (Array(entries[...index]), .invariant)
      break
    }
    fault = Fault.reported(by: harness.driver) ?? fault
    events.append(Event(move: move, entries: entries))
    actionCount += entries.count
  }

  private mutating func faultAtRest(_ harness: Harness<ActionType>, prefix: [Choice]) -> Fault? {
    // Strays first: one that comes back meanwhile has told the driver by the time it is asked.
    if let stray = harness.strayEffects.first { return .reported(Escape.message(for: stray)) }
    if let fault = Fault.reported(by: harness.driver) { return fault }
    // Whatever feeds a stream that is still open is outside the search.
    wasCut = !harness.unparkedEffects.isEmpty
    if choices.count < prefix.count { return .diverged }
    return scenario.outcome(harness.store.state) ? nil : .outcome
  }
}
