import Core

/// The choices that lead to a moment of a schedule. They are positions, which is quicker than names.
struct Trail {
  enum Choice {
    case send(Int)
    /// The position among the moves that are not the user's.
    case other(Int)
    case unlisted(Move)
  }

  var choices: [(choice: Choice, pause: Pause?)] = []
  var sends: Int = 0
  var firings: Int = 0
}

/// Follows a trail, and then lets a sampler go on, while it tells the coverage where they get.
final class SteeredOrder<ActionType: Action>: Chooser {
  private(set) var trail: Trail
  private var position: Int = 0
  private let steering: (sampler: Sampler<ActionType>, coverage: Coverage<ActionType>)?

  /// With no steering, it stops at the trail's end.
  init(_ trail: Trail, then steering: (Sampler<ActionType>, Coverage<ActionType>)? = nil) {
    (self.trail, self.steering) = (trail, steering)
    steering?.1.beginSchedule()
  }

  func choose(among moves: [Move], in schedule: Schedule<ActionType>) -> Move? {
    guard position == trail.choices.count else { return follow(among: moves, in: schedule) }
    guard let (sampler, coverage) = steering else { return nil }
    // Once a timer is held back, a schedule with other limits would list other moves.
    guard schedule.timerHeldAt == nil else {
      return record(sampler.choose(among: moves, in: schedule), among: moves, in: schedule)
    }
    (trail.sends, trail.firings) = (schedule.sentCount, schedule.firings)
    coverage.visit(schedule, moves: moves, trail: trail)
    let move = sampler.choose(among: moves, in: schedule, favouring: coverage.weight)
    if case .send(let index) = move { coverage.didChoose(offer: index) }
    return record(move, among: moves, in: schedule)
  }

  func interrupt(with moves: [Move], in schedule: Schedule<ActionType>) -> Move? {
    guard position == trail.choices.count else {
      return trail.choices[position].pause == schedule.pause
        ? follow(among: moves, in: schedule) : nil
    }
    return record(
      steering?.sampler.interrupt(with: moves, in: schedule), among: moves, in: schedule)
  }

  private func follow(among moves: [Move], in schedule: Schedule<ActionType>) -> Move? {
    let sends = moves.count(where: \.isSend)
    position += 1
    switch trail.choices[position - 1].choice {
    case .send(let index) where index < sends: return moves[index]
    case .other(let index) where sends + index < moves.count: return moves[sends + index]
    case .unlisted(let move): return move
    default:
      schedule.diverge()
      return nil
    }
  }

  private func record(_ move: Move?, among moves: [Move], in schedule: Schedule<ActionType>)
    -> Move?
  {
    guard let move else { return nil }
    let sends = moves.count(where: \.isSend)
    let choice = moves.firstIndex(where: move.isSame).map {
      $0 < sends ? Trail.Choice.send($0) : .other($0 - sends)
    }
    trail.choices.append((choice ?? .unlisted(move), schedule.pause))
    position += 1
    return move
  }
}
