import Core

/// Picks a random order, in one of three styles that take turns. Even odds find shallow bugs
/// soonest. The other two hold something back for long, which deep bugs need.
final class Sampler<ActionType: Action>: Chooser {
  private enum Style: CaseIterable {
    case even
    /// Each kind of move, each effect and each action has a weight of its own in this schedule.
    case weighted
    /// The user, the clock and each effect have a rank, and the highest that can move does. Now and
    /// then it drops to the bottom. This is known as probabilistic concurrency testing.
    case ranked
  }

  private enum Subject: Hashable {
    case user, clock, steps, replies, relaunch, pauses
    case executor(Int)
    case action(Int)
  }

  /// Whether the user mostly acts before any reply or timer, which makes effects overlap.
  var isUserQuick: Bool = false
  private let style: Style
  private var generator: SeededGenerator
  private var draws: [Subject: Double] = [:]
  private let failureRate: Double
  private let dropRate: Double
  private let mayPassTime: Bool
  /// If set, the user does just these things, in this order.
  private let plan: [String]?

  init(run: Int, seed: UInt64, mayPassTime: Bool, plan: [String]? = nil) {
    style = Style.allCases[run % Style.allCases.count]
    generator = SeededGenerator(seed: seed)
    self.plan = plan
    self.mayPassTime = mayPassTime && Bool.random(using: &generator)
    // Most races need calls that succeed, so failures are rare in half of the schedules.
    failureRate = [0.01, 0.01, 0.05, 0.15, 0.5, 0.9][Int(generator.next() % 6)]
    dropRate = [0, 0.03, 0.1][Int(generator.next() % 3)]
  }

  func choose(among moves: [Move], in schedule: Schedule<ActionType>) -> Move? {
    choose(among: moves, in: schedule) { _ in 1 }
  }

  /// `favour` gives each action on offer a weight against the others.
  func choose(
    among moves: [Move], in schedule: Schedule<ActionType>, favouring favour: (Int) -> Double
  ) -> Move? {
    // Whenever all is at rest the user might stop, and a later action could mend a wrong outcome.
    if !schedule.isScripted, schedule.timerHeldAt == nil, schedule.sentCount > 0,
      moves.allSatisfy(\.isSend), !schedule.scenario.outcome(schedule.state)
    {
      return nil
    }
    if schedule.mayRelaunch {
      // A rate for each schedule, so that long ones are killed late too.
      let rate = [0.02, 0.05, 0.1, 0.25][Int(draw(.relaunch) * 4)]
      if random() < (moves.isEmpty ? 0.7 : rate) { return .relaunch }
    }
    if mayPassTime, schedule.driver?.hasMuchTimePassed == false, random() < 0.15 {
      return .passMuchTime
    }
    var moves = allowed(moves, in: schedule)
    if isUserQuick, moves.contains(where: \.isSend), random() < 0.9 {
      moves.removeAll { !$0.isSend && !$0.isStep }
    }
    if style == .ranked, let top = moves.map(mover).max(by: { draw($0) < draw($1) }) {
      moves.removeAll { mover(of: $0) != top }
      if random() < dropRate { draws[top] = -Double(schedule.events.count) }
    }
    return pick(among: moves, favouring: favour)
  }

  func interrupt(with moves: [Move], in schedule: Schedule<ActionType>) -> Move? {
    let rate = [0.05, 0.15, 0.4, 0.7][Int(draw(.pauses) * 4)]
    return random() < rate ? pick(among: allowed(moves, in: schedule)) : nil
  }

  private func allowed(_ moves: [Move], in schedule: Schedule<ActionType>) -> [Move] {
    guard let plan else { return moves }
    let next = plan.dropFirst(schedule.sentCount).first
    return moves.filter { !$0.isSend || schedule.names(of: [$0]).first?.subject == next }
  }

  private func pick(among moves: [Move], favouring favour: (Int) -> Double = { _ in 1 }) -> Move? {
    let favours: [Double] = moves.map { if case .send(let index) = $0 { favour(index) } else { 0 } }
    let total = favours.reduce(0, +)
    let weights = zip(moves, favours).map { weight(of: $0) * ($0.isSend ? $1 / total : 1) }
    return generator.index(weightedBy: weights).map { moves[$0] }
  }

  private func weight(of move: Move) -> Double {
    switch move {
    case .send(let index):
      return scale(.user, upTo: 12) * scale(.action(index), upTo: 8)
    case .release(_, let call, let fails):
      let share = call.failure == nil ? 1 : fails ? failureRate : 1 - failureRate
      return scale(.replies, upTo: 12) * scale(mover(of: move), upTo: 6) * share
    case .fire:
      return scale(.clock, upTo: 12)
    default:
      return scale(.steps, upTo: 12) * scale(mover(of: move), upTo: 6)
    }
  }

  /// A subject's factor in this schedule: a power of two, from a range of so many around 1.
  private func scale(_ subject: Subject, upTo powers: Int) -> Double {
    guard style != .even else { return 1 }
    let exponent = Int(max(draw(subject), 0) * Double(powers)) - powers / 2
    return Double(sign: .plus, exponent: exponent, significand: 1)
  }

  private func mover(of move: Move) -> Subject {
    move.executor.map { .executor($0.number) } ?? (move.isSend ? .user : .clock)
  }

  private func draw(_ subject: Subject) -> Double {
    if draws[subject] == nil { draws[subject] = random() }
    return draws[subject] ?? 0
  }

  private func random() -> Double { Double.random(in: 0..<1, using: &generator) }
}
