/// One group's place in the line of a `queued` id.
final class Turn {
  let key: EffectKey
  fileprivate(set) var hasCome: Bool = false
  /// The group's running jobs, and one more for the commit that is still adding to it.
  fileprivate var holders: Int = 1
  fileprivate var waiting: [Latch] = []

  fileprivate init(key: EffectKey) { self.key = key }

  func add(_ job: Job) {
    holders += 1
    guard !hasCome else { return }
    let latch = job.turnsAwaited ?? Latch(lock: job.environment.lock)
    job.turnsAwaited = latch
    latch.enter()
    waiting.append(latch)
  }
}

/// The lines of the `queued` ids that are in use.
struct Lines {
  private var turns: [EffectKey: Queue<Turn>] = [:]

  /// Takes the last place in a line. The caller leaves the turn once it has added its jobs.
  mutating func join(_ key: EffectKey) -> Turn {
    let turn = Turn(key: key)
    turn.hasCome = turns[key] == nil
    turns[key, default: Queue()].append(turn)
    return turn
  }

  mutating func leave(_ turn: Turn) {
    turn.holders -= 1
    guard turn.holders == 0, turn.hasCome else { return }
    // Turns whose jobs were cancelled while they waited are passed over.
    while turns[turn.key]?.first?.holders == 0 { _ = turns[turn.key]?.popFirst() }
    guard let next = turns[turn.key]?.first else { return turns[turn.key] = nil }
    next.hasCome = true
    for latch in next.waiting { latch.leave() }
  }
}
