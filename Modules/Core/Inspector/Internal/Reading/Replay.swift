import Core

/// Finds what each action changed, by reducing it again from a kept state.
///
/// That is right only for pure reducers, so it is checked in two ways. Each action is reduced on two
/// copies of the state, which finds a random id or a date before a later reducer can trap on it. And
/// each run must end in the state that the store really had.
struct Replay<ActionType: Action> {
  typealias State = ActionType.StateType

  struct Step {
    let number: Int
    var action: ActionType
    let isShown: Bool
  }

  /// Comparing two large states is slow, so past this time only the latest actions are compared.
  private static var patience: Duration { .seconds(2) }
  private static var latestCount: Int { 50 }

  private let steps: [Step]
  private let kept: [Segment<ActionType>.KeptState]
  private let deadline: ContinuousClock.Instant = .now + patience

  init(_ steps: [Step], from kept: [Segment<ActionType>.KeptState]) {
    (self.steps, self.kept) = (steps, kept)
  }

  /// The lines for each action that is shown, by its number.
  func changes(endingIn lastState: State?) -> [Int: [String]] {
    var (changes, rest, end) = ([Int: [String]](), steps[...], lastState)
    for start in kept.reversed() {
      let run = rest.drop { $0.number < start.action }
      if run.contains(where: \.isShown) {
        changes.merge(self.changes(of: run, from: start.state, to: end)) { new, _ in new }
      }
      (rest, end) = (rest.dropLast(run.count), start.state)
    }
    return changes
  }

  private func changes(of run: ArraySlice<Step>, from start: State, to end: State?)
    -> [Int: [String]]
  {
    func unknown(_ steps: ArraySlice<Step>, _ reason: String) -> [Int: [String]] {
      steps.reduce(into: [:]) { $0[$1.number] = ["changes unknown: \(reason)"] }
    }
    let tooSlow = "the state is too large to compare at every action"
    func isLate(at index: Int) -> Bool { index < steps.count - Self.latestCount && .now > deadline }

    var (changes, state, twin) = ([Int: [String]](), start, start)
    for (index, step) in zip(run.indices, run) {
      if isLate(at: run.endIndex - 1) { return unknown(run, tooSlow) }
      let old = step.isShown && !isLate(at: index) ? state : nil
      step.action.reduce(&state)
      step.action.reduce(&twin)
      guard isSame(state, twin) else {
        let place = Difference.between(state, twin).first?.path.printable.clipped(to: 80) ?? ""
        let reason =
          "the reducer of #\(step.number) is not pure, and gives another "
          + "\(place.isEmpty ? "state" : place) each time"
        return changes.merging(unknown(run[index...], reason)) { new, _ in new }
      }
      changes[step.number] =
        old.map { Entry.changes(from: $0, to: state) } ?? ["changes unknown: \(tooSlow)"]
    }
    guard let end else { return unknown(run, "the store was being made or released") }
    guard !isSame(state, end) else { return changes }
    return unknown(run, "a reducer is not pure, since reducing again gave another state")
  }
}
