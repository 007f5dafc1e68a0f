import Core

/// Follows a list of moves by their names, as far as today's code allows.
///
/// A fix may cancel a request, or add a step before it. So a move that cannot be made is skipped,
/// once the steps that the list does not name have had the chance to make it possible.
final class NamedOrder<ActionType: Action>: Chooser {
  private(set) var remaining: ArraySlice<String>
  private(set) var skipped: [String] = []
  private var unnamedSteps: Int = 0
  /// Chooses once the names have run out.
  private let rest: ([Move], Schedule<ActionType>) -> Move?

  init(
    _ names: [String],
    then rest: @escaping ([Move], Schedule<ActionType>) -> Move? = { _, _ in nil }
  ) {
    remaining = names[...]
    self.rest = rest
  }

  func choose(among moves: [Move], in schedule: Schedule<ActionType>) -> Move? {
    let names = remaining.isEmpty ? [] : schedule.names(of: moves)
    while let name = remaining.first {
      if let move = find(name, among: moves, named: names, in: schedule) {
        (remaining, unnamedSteps) = (remaining.dropFirst(), 0)
        return move
      }
      let unnamed = zip(moves, names).first { $0.isStep && !remaining.contains($1) }
      if let unnamed, unnamedSteps < 50 {
        unnamedSteps += 1
        return unnamed.0
      }
      skipped.append(remaining.removeFirst())
    }
    return rest(moves, schedule)
  }

  func interrupt(with moves: [Move], in schedule: Schedule<ActionType>) -> Move? {
    guard let name = remaining.first, name.hasPrefix(schedule.interruption) else { return nil }
    let wanted = String(name.dropFirst(schedule.interruption.count))
    let move = find(wanted, among: moves, named: schedule.names(of: moves), in: schedule)
    if move != nil { remaining.removeFirst() }
    return move
  }

  private func find(
    _ name: String, among moves: [Move], named names: [String], in schedule: Schedule<ActionType>
  ) -> Move? {
    if name == Token.muchTimePasses { return .passMuchTime }
    if name == Token.relaunch { return schedule.mayRelaunch ? .relaunch : nil }
    // A script's action may hold an id that is new in each run of the test.
    if schedule.isScripted, name.hasPrefix(Token.send) {
      return moves.first(where: \.isSend)
    }
    return names.firstIndex(of: name).map { moves[$0] }
  }
}
