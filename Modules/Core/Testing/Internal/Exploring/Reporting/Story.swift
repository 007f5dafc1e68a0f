import Core

/// A schedule for people to read: a line for each move that shows something, and under it what
/// followed. Long values are cut, so that it fits a screen.
struct Story<ActionType: Action> {
  private static var width: Int { 120 }

  private let schedule: Schedule<ActionType>
  private let executorNames: [String]

  init(_ schedule: Schedule<ActionType>) {
    self.schedule = schedule
    executorNames = schedule.executors.map { executor in
      schedule.unnumberedName(of: executor) { $0.count <= 32 ? $0 : $0.cases.cut(to: 40) }
    }
  }

  var lines: [String] {
    var (state, told, number) = (schedule.scenario.initState, 0, 0)
    var lines: [String] = []
    for (index, event) in schedule.events.enumerated() {
      if case .relaunch = event.move { state = schedule.scenario.initState }
      var results = incidents(of: event) { $0 <= told }
      while told < event.entryCount {
        let entry = schedule.entries[told]
        results.append(text(of: entry, after: exchange(&state, with: entry.state)))
        told += 1
        results += incidents(of: event) { $0 == told }
      }
      guard let summary = summary(ofEventAt: index, taking: &results) else { continue }
      number += 1
      lines.append("  \(number). \(event.pause?.words ?? "")\(summary)")
      lines += results.map { "       → \($0)" }
    }
    return lines.map { $0.cut(to: Self.width) }
  }

  /// How the last state differs from the first.
  var ending: [String] {
    let changes = Difference.worthShowing(schedule.scenario.initState, schedule.state)
    guard !changes.isEmpty else { return ["The final state is the same as at the start."] }
    let rest = changes.count > 8 ? ["  … and \(changes.count - 8) more"] : []
    return ["The final state differs from the start:"]
      + changes.prefix(8).map { "  " + $0.text(valuesCutTo: 50).cut(to: Self.width - 2) } + rest
  }

  /// Nil if the move is not worth a line. It may take up the first of the results.
  private func summary(ofEventAt index: Int, taking results: inout [String]) -> String? {
    let (event, next) = (schedule.events[index], schedule.events.dropFirst(index + 1).first)
    let executor = name(of: event.move.executor)
    if event.hasWritten {
      if event.move.isStep, results.isEmpty { return "\(executor) writes to a storage" }
      results.append("a write to a storage")
    }
    if event.dismisses { results.append("the child is dismissed") }
    switch event.move {
    case .start:
      return results.isEmpty ? nil : "the store starts"
    case .carryOn:
      return "\(executor) goes on"
    case .fire(_, let time):
      return "the clock reaches \(time.offset)"
    case .send:
      let action = event.sent.map(Self.text) ?? ""
      return "send " + (results.first?.hasPrefix(action) == true ? results.removeFirst() : action)
    case .step where results.isEmpty && !event.calls.isEmpty:
      return "\(executor) calls \(event.calls.map(Self.text).joined(separator: ", "))"
    case .step where results.isEmpty && next != nil && next?.pause == nil && event.pause == nil:
      return nil
    default:
      let label = event.move.label.map(Self.text) ?? ""
      return event.move.verb.map {
        MoveName(verb: $0, subject: label, executor: executor).description
      }
    }
  }

  private func incidents(of event: Event, atActionCount isDue: (Int) -> Bool) -> [String] {
    event.incidents.filter { isDue($0.actionCount) }.map {
      switch $0.incident {
      case .cancelled(let job, let cause):
        // An id may hold an address, which differs from run to run.
        let cause = cause.description.replacing(/ObjectIdentifier\(0x\w+\)/, with: "…")
        let effect = name(of: schedule.executors.first { $0.effect === job })
        return "\(effect) is cancelled by \(cause)"
      case .lost(let action, isDropped: true):
        return "\(Self.text(action)) is dropped by a middleware"
      case .lost(let action, isDropped: false):
        return "\(Self.text(action)) is ignored, since its effect or child has ended"
      }
    }
  }

  private func name(of executor: EffectExecutor?) -> String {
    executor.map { executorNames.numbered(at: $0.number) } ?? "a task"
  }

  /// An action, and as many of its changes as fit its line.
  private func text(of entry: Harness<ActionType>.Entry, after old: ActionType.StateType) -> String
  {
    let action = Self.text(entry.action)
    let changes = Difference.worthShowing(old, entry.state)
    var (shown, room) = ([String](), Self.width - 26 - action.count)
    for change in changes {
      let text = change.text(valuesCutTo: 24)
      guard shown.isEmpty || text.count <= room else { break }
      shown.append(text.cut(to: room))
      room -= text.count + 2
    }
    if shown.count < changes.count { shown.append("\(changes.count - shown.count) more") }
    return action + (shown.isEmpty ? "" : "  [\(shown.joined(separator: ", "))]")
  }

  private static func text(_ value: Any) -> String { Schedule<ActionType>.text(value).cut(to: 48) }
}

extension Difference {
  fileprivate func text(valuesCutTo length: Int) -> String {
    Difference(path: path, old: old?.cut(to: length), new: new?.cut(to: length)).description
  }
}
