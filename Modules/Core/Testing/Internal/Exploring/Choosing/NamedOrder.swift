import Core

/// Follows a list of moves by their names, as far as today's code allows.
///
/// A fix may cancel a request, or add a step before it. So a move that cannot be made is skipped,
/// once the steps that the list does not name have had the chance to make it possible.
final class NamedOrder<ActionType: Action>: Chooser {
  private(set) var remaining: ArraySlice<MoveName>
  private(set) var skipped: [MoveName] = []
  /// Every move that was possible while names remained.
  private(set) var seen: Set<MoveName> = []
  /// Whether a script's action is not the one in the list.
  private(set) var hasOtherScript: Bool = false
  /// Whether the list has a move for a pause that came, but at which the options allow none.
  private(set) var hasMissedPreemption: Bool = false
  private var unnamedSteps: Int = 0
  /// If set, it says which of today's moves a name stands for.
  private let renaming: Renaming?
  /// Chooses once the names have run out.
  private let rest: ([Move], Schedule<ActionType>) -> Move?

  init(
    _ names: [MoveName], renaming: Renaming? = nil,
    then rest: @escaping ([Move], Schedule<ActionType>) -> Move? = { _, _ in nil }
  ) {
    (remaining, self.renaming, self.rest) = (names[...], renaming, rest)
  }

  func choose(among moves: [Move], in schedule: Schedule<ActionType>) -> Move? {
    let names = remaining.isEmpty ? [] : schedule.names(of: moves)
    seen.formUnion(names)
    while var name = remaining.first {
      // If its pause has gone, the move can still come after the step that had it.
      name.pause = nil
      if let move = find(name, among: moves, named: names, in: schedule) {
        (remaining, unnamedSteps) = (remaining.dropFirst(), 0)
        return move
      }
      // A kill waits for a task that is entering an actor.
      let isKillDue = name.verb == .relaunch && schedule.driver?.mayKill == true
      let unnamed = zip(moves, names).first { $0.isStep && (isKillDue || !isNamedLater($1)) }
      if let unnamed, unnamedSteps < 50 {
        unnamedSteps += 1
        return unnamed.0
      }
      skipped.append(remaining.removeFirst())
    }
    return rest(moves, schedule)
  }

  func interrupt(with moves: [Move], in schedule: Schedule<ActionType>) -> Move? {
    guard let name = remaining.first, name.pause == schedule.pause else { return nil }
    let names = schedule.names(of: moves)
    seen.formUnion(names)
    let move = find(name, among: moves, named: names, in: schedule)
    if move != nil { remaining.removeFirst() }
    return move
  }

  func cannotInterrupt(at pause: Pause) {
    if remaining.first?.pause == pause { hasMissedPreemption = true }
  }

  private func isNamedLater(_ step: MoveName) -> Bool {
    remaining.contains { $0.verb == .runs && (renaming?.translate($0) ?? $0) == step }
  }

  private func find(
    _ name: MoveName, among moves: [Move], named names: [MoveName],
    in schedule: Schedule<ActionType>
  ) -> Move? {
    switch name.verb {
    case .muchTimePasses:
      return .passMuchTime
    case .relaunch:
      return schedule.mayRelaunch ? .relaunch : nil
    case .send where schedule.isScripted:
      guard let index = moves.firstIndex(where: \.isSend) else { return nil }
      hasOtherScript = hasOtherScript || names[index].subject != name.subject
      return moves[index]
    default:
      guard let renaming else { return names.firstIndex(of: name).map { moves[$0] } }
      return renaming.match(name, among: names).map { moves[$0] }
    }
  }
}
