import Core

/// Remembers what the schedules of generated actions have reached, and how.
///
/// A situation is a set of facts: the parts of the state that differ from the start, the actions on
/// offer, and the calls and effects that are under way. It is worth coming back to if it is the first
/// in which two facts hold together. The rarer those facts, the more often the search comes back.
final class Coverage<ActionType: Action> {
  private enum Place: Int {
    case state = 1
    case action, offer, call, effect
  }

  private struct Visit {
    var trail: Trail
    var returns: Int = 0
  }

  private struct Record {
    /// How many schedules have had the fact, and the last of them.
    var schedules: Int = 0
    var lastSchedule: Int = -1
    /// The visits in which it was one of a new pair.
    var visits: [Int] = []
  }

  private let facts: Facts = Facts()
  private let initialFacts: Set<Int>
  private var records: [Record] = []
  private var visits: [Visit] = []
  /// For each pair of facts, the visit that has it after the fewest actions.
  private var pairs: [Int: Int] = [:]
  /// How often each action has been chosen, by its fact.
  private var tries: [Int: Int] = [:]
  private var scheduleCount: Int = 0
  /// The situation at the running schedule's last turn.
  private var last: (entryCount: Int, state: [Int], offers: [Int], all: Set<Int>) = (-1, [], [], [])

  init(initState: ActionType.StateType) {
    initialFacts = Set(facts.numbers(in: initState, at: Place.state.rawValue))
  }

  func beginSchedule() {
    scheduleCount += 1
    last = (-1, [], [], [])
  }

  /// Notes the situation before a choice.
  func visit(_ schedule: Schedule<ActionType>, moves: [Move], trail: @autoclosure () -> Trail) {
    let sends = moves.count(where: \.isSend)
    if (last.entryCount, last.offers.count) != (schedule.entries.count, sends)
      || schedule.events.last?.move.verb == .relaunch
    {
      last.entryCount = schedule.entries.count
      last.state = facts.numbers(in: schedule.state, at: Place.state.rawValue)
        .filter { !initialFacts.contains($0) }
      last.offers = (0..<sends).map { fact(of: schedule.offered($0)) }
    }
    let all = last.state + last.offers + factsOfWork(in: schedule)
    records += repeatElement(Record(), count: facts.count - records.count)
    var visit: Int?
    for fact in all where !last.all.contains(fact) {
      if exchange(&records[fact].lastSchedule, with: scheduleCount) != scheduleCount {
        records[fact].schedules += 1
      }
      for other in all {
        let pair = min(fact, other) << 16 ^ max(fact, other)
        if let known = pairs[pair], visits[known].trail.sends <= schedule.sentCount { continue }
        if visit == nil { visits.append(Visit(trail: trail())) }
        visit = visits.count - 1
        pairs[pair] = visit
        for fact in [fact, other] where records[fact].visits.last != visit {
          records[fact].visits.append(visits.count - 1)
        }
      }
    }
    last.all = Set(all)
  }

  /// How much to favour one of the actions that were on offer at the last visit.
  func weight(ofOffer index: Int) -> Double {
    1 / Double(1 + tries[last.offers[index], default: 0]).squareRoot()
  }

  func didChoose(offer index: Int) { tries[last.offers[index], default: 0] += 1 }

  /// The way to a situation that is worth another look, and that leaves room for more actions.
  func promisingTrail(maxActions: Int, using generator: inout SeededGenerator) -> Trail? {
    let rarities = records.map { $0.visits.isEmpty ? 0 : 1 / Double(max($0.schedules, 1)) }
    guard let fact = generator.index(weightedBy: rarities) else { return nil }
    let options = records[fact].visits
    let weights = options.map { index in
      let room = Double(maxActions - visits[index].trail.sends)
      return room * room / Double(1 + visits[index].returns)
    }
    guard let visit = generator.index(weightedBy: weights).map({ options[$0] }) else { return nil }
    visits[visit].returns += 1
    return visits[visit].trail
  }

  private func fact(of action: ActionType) -> Int {
    let whole = facts.numbers(in: action, at: Place.action.rawValue).reduce(0, Facts.mix)
    return facts.number(of: whole, at: Place.offer.rawValue, limit: 1_000)
  }

  /// Which calls wait and which effects run, and how many of each: races need two at once.
  private func factsOfWork(in schedule: Schedule<ActionType>) -> [Int] {
    var counts: [Int: Int] = [:]
    func fact(_ value: Int, at place: Place) -> Int {
      let first = facts.number(of: value, at: place.rawValue, limit: 100)
      counts[first, default: 0] += 1
      return facts.number(of: counts[first, default: 0], at: Facts.mix(place.rawValue, first + 1))
    }
    let effects = schedule.harness?.store.runningJobs.map {
      fact($0.origin.description.hashValue, at: .effect)
    }
    let calls = schedule.driver?.waits.compactMap { wait -> Int? in
      guard case .gate(let call) = wait.reason else { return nil }
      return fact(Facts.mix(call.label.hashValue, call.stage.hashValue), at: .call)
    }
    return (effects ?? []) + (calls ?? []) + (schedule.relaunch == nil ? [] : [fact(0, at: .call)])
  }
}
