/// The value under the changes that an ``Optimistic`` still lists.
///
/// A change that is never answered would make it keep every later one. So when many are waiting
/// behind it, that change is overtaken: the value is kept both with and without it, the later changes
/// are applied to both, and the answer, if one comes, picks one.
struct OptimisticBase<Change: Action & Identifiable & Equatable>: StateValue {
  /// A value for each way in which the overtaken changes may end. Bit `n` of the index says whether
  /// it includes `overtaken[n]`.
  private(set) var outcomes: [Change.StateType]
  private(set) var overtaken: [Change] = []
  /// Overtaken changes that the refresh under way may not have seen.
  var confirmedInRefresh: [Change] = []

  init(_ value: Change.StateType) { outcomes = [value] }

  var confirmed: Change.StateType { outcomes[0] }
  var shown: Change.StateType { outcomes[outcomes.count - 1] }
  var isPlain: Bool { overtaken.isEmpty && confirmedInRefresh.isEmpty }
  var isWhole: Bool { !outcomes.isEmpty && outcomes.count == 1 << overtaken.count }

  /// Each overtaken change doubles the work, so there is a limit.
  var canOvertake: Bool { overtaken.count < 4 }

  mutating func apply(_ change: Change) {
    for index in outcomes.indices { change.reduce(&outcomes[index]) }
  }

  mutating func overtake(_ change: Change) {
    let without = outcomes
    apply(change)
    outcomes = without + outcomes
    overtaken.append(change)
  }

  mutating func confirm(_ change: Change, as actual: Change, duringRefresh: Bool) {
    // If making the change again would alter the value, a later change has replaced it.
    var repeated = shown
    change.reduce(&repeated)
    let isCurrent = isSame(repeated, shown)
    let isCorrected = isCurrent && !isSame(actual, change)
    settle(change.id, isMade: !isCorrected)
    if isCorrected { apply(actual) }
    if isCurrent, duringRefresh { confirmedInRefresh.append(actual) }
  }

  /// Returns false if no overtaken change has the id.
  mutating func fail(_ id: Change.ID) -> Bool { settle(id, isMade: false) }

  @discardableResult
  private mutating func settle(_ id: Change.ID, isMade: Bool) -> Bool {
    guard let bit = overtaken.firstIndex(where: { $0.id == id }) else { return false }
    overtaken.remove(at: bit)
    outcomes = outcomes.indices.filter { ($0 >> bit & 1 == 1) == isMade }.map { outcomes[$0] }
    return true
  }
}

extension OptimisticBase: Codable where Change: Codable, Change.StateType: Codable {}
