import Core

/// One run of a scenario, on a store of its own.
final class Schedule<ActionType: Action> {
  typealias State = ActionType.StateType

  /// The most moves that a chooser may make, and then again the tail.
  static var moveLimit: Int { 1_000 }

  let scenario: Scenario<ActionType>
  let limits: Limits
  let isScripted: Bool
  private let scriptLength: Int
  var events: [Event] = []
  var entries: [Harness<ActionType>.Entry] = []
  var fault: Fault?
  var gaps: Gaps = []
  /// How many of the events came before the tail.
  var chosenCount: Int = 0
  /// How many events there were when a timer was first held back.
  private(set) var timerHeldAt: Int?
  private(set) var sentCount: Int = 0
  private(set) var firings: Int = 0
  /// Unlike the events, this includes a tail that the story leaves out.
  private(set) var moveCount: Int = 0
  /// What `actions` offered at this turn.
  private var invented: [ActionType] = []
  private var collectedCount: Int = 0
  /// What the latest move did.
  private(set) var activity: Activity = Activity()
  /// Whether anything has learned the time so far.
  private(set) var hasLearnedTime: Bool = false
  var wasPreempted: Bool = false
  /// Set while other moves run in the middle of a step.
  var pause: Pause?
  /// How many events there were at the latest turn that was in no pause.
  private var turn: Int = 0
  var isStopped: Bool = false
  /// Both are nil before and after the run.
  var harness: Harness<ActionType>?
  private(set) var chooser: (any Chooser<ActionType>)?
  private(set) var driver: Driver?
  /// It is kept to the end, since releasing it would run the app's code.
  var killedHarness: Harness<ActionType>?
  /// How many entries and executors there were when the app was killed.
  var relaunch: (entryCount: Int, executorCount: Int)?
  private var executorsAtEnd: [EffectExecutor]?
  /// What the effects are called, as far as anyone has asked.
  var executorNames: [String] = []

  init(_ scenario: Scenario<ActionType>, limits: Limits = Limits()) {
    self.scenario = scenario
    self.limits = limits
    (isScripted, scriptLength) = (scenario.actions == nil, scenario.script.count)
  }

  var state: State {
    entries.count > relaunch?.entryCount ?? 0
      ? entries[entries.count - 1].state : scenario.initState
  }
  /// Whether a chooser may answer with `.relaunch`, even if no move is listed.
  var mayRelaunch: Bool {
    driver?.mayKill == true && relaunch == nil && !isDismissed && driver?.isEnteringActor == false
  }
  var executors: [EffectExecutor] { executorsAtEnd ?? driver?.executors ?? [] }
  /// Whether the state is that of a child which has asked to be closed. Its user can do no more.
  var isDismissed: Bool { harness?.dismissals.isPending == true }
  var isOver: Bool { fault != nil || isStopped }

  /// Follows the chooser and then the fair tail, until something fails or nothing is left to run.
  nonisolated(nonsending) func run(_ chooser: any Chooser<ActionType>) async {
    Traps.narrator = self
    defer { Traps.narrator = nil }
    scenario.makeFakes?()
    // The driver calls back only on the thread that is making a move.
    nonisolated(unsafe) let pause: (Pause) -> Void = { [weak self] in self?.reach($0) }
    let driver = Driver(options: scenario.options) { pause($0) }
    self.driver = driver
    launch(on: driver, clock: TestClock())
    events.reserveCapacity(16)
    await make(.start)
    self.chooser = chooser
    while !isOver {
      if events.count > Self.moveLimit { gaps.insert(.longSchedule) }
      turn = events.count
      let moves = choices()
      guard !moves.isEmpty || mayRelaunch, !gaps.contains(.longSchedule),
        let move = chooser.choose(among: moves, in: self)
      else { break }
      await make(move, among: moves)
      if fault == nil { chooser.didMove(in: self) }
    }
    self.chooser = nil
    chosenCount = events.count
    if !isOver, let harness { await FairTail(self, harness).run() }
    executorsAtEnd = driver.executors
    await onTheRightQueue(close)
  }

  /// Everything that can happen next.
  func moves(mayInvent: Bool) -> [Move] {
    if isDismissed { return driver?.moves(sends: 0) ?? [] }
    guard !isScripted else { return driver?.moves(sends: sentCount < scriptLength ? 1 : 0) ?? [] }
    invented = mayInvent && sentCount < limits.actions ? scenario.actions?(state) ?? [] : []
    return driver?.moves(sends: invented.count) ?? []
  }

  /// The action of a `.send` move at this turn.
  func offered(_ index: Int) -> ActionType {
    isScripted ? scenario.script[sentCount] : invented[index]
  }

  /// Those of them that a chooser may pick. Timers past the limit are left to the tail.
  func choices() -> [Move] {
    let moves = moves(mayInvent: true)
    guard firings >= limits.firings, moves.contains(where: \.isTimer) else { return moves }
    timerHeldAt = timerHeldAt ?? turn
    return moves.filter { !$0.isTimer }
  }

  nonisolated(nonsending) func make(_ move: Move, among moves: [Move] = []) async {
    await onTheRightQueue { self.begin(move, among: moves) }
    activity = endEvent()
  }

  /// Runs code that may run the steps of effects.
  private nonisolated(nonsending) func onTheRightQueue(_ body: @escaping () -> Void) async {
    guard scenario.options.contains(.mainActor) else { return body() }
    // This task may go on on another thread.
    Traps.narrator = nil
    await MainQueue.run {
      Traps.narrator = self
      body()
      Traps.narrator = nil
    }
    Traps.narrator = self
  }

  /// Opens an event, and runs its move.
  func begin(_ move: Move, among moves: [Move]) {
    events.append(Event(move: move, twin: move.twins(before: moves), pause: pause))
    moveCount += 1
    if move.isTimer { firings += 1 }
    switch move {
    case .send(let index): send(index)
    case .relaunch:
      killAndLaunch()
      fallthrough
    case .start: for action in scenario.onLaunch { harness?.send(action) }
    default: break
    }
    driver?.make(move, pruning: scenario.prunes)
  }

  @inline(never)
  private func send(_ index: Int) {
    let action = offered(index)
    events[events.count - 1].sent = action
    if index > 0 { events[events.count - 1].offeredBefore = invented[..<index].map { $0 } }
    sentCount += 1
    harness?.send(action)
  }

  /// Closes the open event, and checks what it did.
  @discardableResult
  func endEvent() -> Activity {
    guard let driver else { return Activity() }
    collectEntries()
    if scenario.checksFakes, fault == nil { check(state) }
    if let message = driver.takeFailures().first { fault = .reported(message) }
    let activity = driver.withActivity { exchange(&$0, with: Activity()) }
    if activity.hasWokenTask { gaps.insert(.besideTasks) }
    hasLearnedTime = hasLearnedTime || activity.hasLearnedTime
    if isDismissed, gaps.insert(.dismissal).inserted { events[events.count - 1].dismisses = true }
    events[events.count - 1].end(with: activity, entryCount: collectedCount)
    return activity
  }

  func collectEntries() {
    // Most moves reduce nothing.
    if driver?.actionCount.withLock({ $0 }) != collectedCount { takeEntries() }
  }

  @inline(never)
  private func takeEntries() {
    for entry in harness?.takeEntries() ?? [] where fault == nil {
      entries.append(entry)
      collectedCount += 1
      check(entry.state)
    }
  }

  private func check(_ state: State) {
    if !scenario.invariant(state) { fault = .invariant }
  }
}
