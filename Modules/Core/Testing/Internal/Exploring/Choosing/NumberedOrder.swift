import Core

/// Follows a token of version 1, such as `1:0/2,2/3`: at each turn with several moves, the position
/// of the one to make, and how many there were.
final class NumberedOrder<ActionType: Action>: Chooser {
  private(set) var choices: ArraySlice<(index: Int, count: Int)> = []

  init?(token: String) {
    guard token.hasPrefix("1:") else { return nil }
    for field in token.dropFirst(2).split(separator: ",") {
      let numbers = field.split(separator: "/").map { Int($0) }
      guard numbers.count == 2, let index = numbers[0], let count = numbers[1],
        index >= 0, index < count
      else { return nil }
      choices.append((index, count))
    }
  }

  func choose(among moves: [Move], in schedule: Schedule<ActionType>) -> Move? {
    guard moves.count > 1, let choice = choices.popFirst() else { return moves.first }
    if choice.count == moves.count { return moves[choice.index] }
    schedule.fault = .diverged
    return nil
  }
}
