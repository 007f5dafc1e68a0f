import Core

/// Notices when a schedule reaches a situation that an earlier one has been in.
///
/// A paused effect cannot be looked into. But if fakes keep no state, it is fixed by its inputs:
/// the state and the action that started it, and all that it has been told since. A situation is
/// the state, the place in the script, the time, the policies, and a hash of each effect's inputs.
final class Merger<ActionType: Action> {
  private typealias State = ActionType.StateType

  private struct Snapshot {
    var state: Int = 0
    /// By executor number.
    var inputs: [Int] = []
  }

  /// States are only Equatable, so they are filed under their text.
  private var states: [String: [(state: State, number: Int)]] = [:]
  private var stateCount: Int = 0
  private var situations: Set<Int> = []
  /// By the number of events before them, along the current schedule.
  private var snapshots: [Int: Snapshot] = [:]

  /// Whether the search has been in this state, at the end of a move.
  func hasSeen(_ state: ActionType.StateType) -> Bool { find(state, under: render(state)) != nil }

  /// Whether the latest move was a step that only went as far as a gate. Nothing else can tell when
  /// that happened, so it need not be tried at any other time.
  func wasUnnoticed(in schedule: Schedule<ActionType>, since eventCount: Int) -> Bool {
    let (event, activity) = (schedule.events[eventCount], schedule.activity)
    return event.move.isStep && eventCount == schedule.events.count - 1 && !activity.calls.isEmpty
      && activity.storeUses + activity.clockReads + activity.sleeps == 0
      && schedule.harness?.store.runningJobs.contains { $0 === event.move.executor?.effect } == true
  }

  /// Files the situation after the latest move, and says whether it is new.
  func visit(_ schedule: Schedule<ActionType>, since eventCount: Int) -> Bool {
    guard let harness = schedule.harness else { return true }
    let (steps, waits, jobs) = (
      harness.driver.steps, harness.driver.waits, harness.store.runningJobs
    )
    let now = snapshot(of: schedule, since: eventCount)
    snapshots[schedule.events.count] = now
    var hasher = Hasher()
    hasher.combine([now.state, schedule.sentCount, schedule.firings])
    hasher.combine([
      schedule.wasPreempted, schedule.isDismissed, schedule.hasLearnedTime,
      harness.driver.hasMuchTimePassed,
    ])
    harness.store.hashPolicies(into: &hasher)
    hasher.combine(harness.clock.now)
    for executor in schedule.executors {
      let isRunning = jobs.contains { $0 === executor.effect }
      let ready = steps.count { $0.executor === executor }
      let waiting = waits.filter { $0.executor === executor }
      guard isRunning || ready > 0 || !waiting.isEmpty else { continue }
      hasher.combine([now.inputs[executor.number], isRunning ? 1 : 0, ready, waiting.count])
      for case .timer(let clock, let deadline) in waiting.map(\.reason) {
        hasher.combine([clock.now, deadline])
      }
    }
    return situations.insert(hasher.finalize()).inserted
  }

  private func snapshot(of schedule: Schedule<ActionType>, since eventCount: Int) -> Snapshot {
    let before = snapshots[eventCount] ?? Snapshot(state: -1)
    let (event, activity) = (schedule.events[eventCount], schedule.activity)
    var inputs = before.inputs
    var hasher = Hasher()
    if let executor = event.move.executor, executor.number < inputs.count {
      hasher.combine([
        inputs[executor.number], event.twin, activity.stateReads > 0 ? before.state : -1,
      ])
      hasher.combine(event.calls + [event.move.label, event.move.verb?.rawValue])
    } else {
      hasher.combine([schedule.sentCount, event.move.executor?.number])
    }
    hasher.combine(activity.timesRead)
    // After an interruption or a leap, who learned what is not worked out: nothing is like it.
    let isUnique = schedule.events.count > eventCount + 1
    if isUnique { hasher.combine(situations.count) }
    let told = hasher.finalize()
    if isUnique { inputs = inputs.map { [$0, told].hashValue } }
    let executors = schedule.executors
    for executor in executors.dropFirst(inputs.count) {
      let origin = executor.effect?.origin.description.hashValue ?? 0
      inputs.append([told, before.state, origin, executor.number - before.inputs.count].hashValue)
    }
    if let executor = event.move.executor {
      inputs[executor.number] = [told, inputs[executor.number]].hashValue
    }
    let isUnchanged =
      before.state >= 0 && event.entryCount == schedule.events[eventCount - 1].entryCount
    return Snapshot(
      state: isUnchanged && !isUnique ? before.state : number(of: schedule.state), inputs: inputs)
  }

  private func number(of state: State) -> Int {
    let text = render(state)
    if let number = find(state, under: text) { return number }
    stateCount += 1
    states[text, default: []].append((state, stateCount))
    return stateCount
  }

  private func find(_ state: State, under text: String) -> Int? {
    states[text]?.first { isSame($0.state, state) }?.number
  }
}
