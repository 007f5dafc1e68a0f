import Core

/// Goes through every order, depth first: each schedule repeats the last one up to its last choice
/// that has an untried option.
final class Enumerator<ActionType: Action>: Chooser {
  let merger: Merger<ActionType>?
  private var choices: [Choice] = []
  private var position: Int = 0
  /// The choice of the running move, as opposed to those of its interruptions.
  private var running: Int?
  /// How many choices lead to where the last schedule has already been.
  private var knownCount: Int = 0
  /// How many events this schedule must have in common with the last.
  private(set) var sharedEventCount: Int = 0

  init(merger: Merger<ActionType>?) { self.merger = merger }

  /// Whether the schedule ended before it had made the choices that the last one made.
  var endedEarly: Bool { position < choices.count }

  func choose(among moves: [Move], in schedule: Schedule<ActionType>) -> Move? {
    // With no move left, the first option is to end.
    let count = max(moves.count, 1)
    let options = count + (schedule.mayRelaunch ? 1 : 0)
    guard let choice = next(of: options, after: schedule.events.count, in: schedule) else {
      return nil
    }
    if choice.passesTime, schedule.driver?.hasMuchTimePassed == false {
      (position, running) = (position - 1, nil)
      return .passMuchTime
    }
    running = position - 1
    if choice.index >= moves.count { return choice.index == count ? .relaunch : nil }
    // Merging can rule out the other moves only after trying a step, so steps come first.
    return merger == nil
      ? moves[choice.index] : (moves.filter(\.isStep) + moves.filter { !$0.isStep })[choice.index]
  }

  func interrupt(with moves: [Move], in schedule: Schedule<ActionType>) -> Move? {
    let choice = next(of: moves.count + 1, after: schedule.events.count - 1, in: schedule)
    return choice.flatMap { $0.index == 0 ? nil : moves[$0.index - 1] }
  }

  func didMove(in schedule: Schedule<ActionType>) {
    guard let running, position > knownCount else { return }
    // Once the time is known, even a read for a deadline counts: a throttle makes such reads.
    if schedule.hasLearnedTime, schedule.activity.clockReads > 0,
      schedule.driver?.hasMuchTimePassed == false
    {
      choices[running].readsClock = true
      schedule.gaps.insert(.time)
    }
    guard let merger else { return }
    choices[running].isOnlyOption = merger.wasUnnoticed(
      in: schedule, since: choices[running].eventCount)
    schedule.isStopped = !merger.visit(schedule, since: choices[running].eventCount)
  }

  /// Prepares the next order, and says whether there is one.
  func advance() -> Bool {
    while var last = choices.popLast() {
      if last.readsClock, !last.passesTime {
        last.passesTime = true
      } else if last.index + 1 < last.count, !last.isOnlyOption {
        last = Choice(count: last.count, eventCount: last.eventCount, index: last.index + 1)
      } else {
        continue
      }
      (position, knownCount, sharedEventCount) = (0, choices.count, last.eventCount)
      choices.append(last)
      return true
    }
    return false
  }

  /// Prepares to run the same order again, with new choices from an event on.
  func repeatOrder(upTo eventCount: Int) {
    choices.removeAll { $0.eventCount >= eventCount }
    (position, knownCount, sharedEventCount) = (0, choices.count, eventCount)
  }

  private func next(of count: Int, after eventCount: Int, in schedule: Schedule<ActionType>)
    -> Choice?
  {
    if position == choices.count { choices.append(Choice(count: count, eventCount: eventCount)) }
    position += 1
    if choices[position - 1].count == count { return choices[position - 1] }
    schedule.fault = .diverged
    return nil
  }
}

/// A turn of a schedule, and which of its options is being tried.
private struct Choice {
  let count: Int
  /// How many of the schedule's events were complete when it was made.
  let eventCount: Int
  var index: Int = 0
  /// Whether much time passes first. That is tried only if the move reads a clock.
  var passesTime: Bool = false
  var readsClock: Bool = false
  /// Set if the other moves would lead to nothing new.
  var isOnlyOption: Bool = false
}
