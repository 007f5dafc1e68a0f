/// The subscribers that one thread has yet to call. A subscriber that dispatches adds to its
/// thread's round in place of starting another, so calls never nest and the stack never grows.
@usableFromInline
final class Round {
  @exclusivity(unchecked) fileprivate var thread: ThreadID?
  @exclusivity(unchecked) fileprivate var queue: Queue<Subscriber> = Queue()
}

/// Calls subscribers outside the lock. It is Sendable because the store's lock guards `rounds`.
@usableFromInline
final class Notifier: @unchecked Sendable {
  private let environment: Environment
  /// Rounds are used again, so that a notification allocates nothing.
  @exclusivity(unchecked) private var rounds: [Round] = []

  init(environment: Environment) { self.environment = environment }

  /// Under the lock: takes note that a subscriber's value has changed.
  /// If that sets `startedRound`, the caller must `deliver` it after unlocking.
  @usableFromInline
  func schedule(_ subscriber: Subscriber, startedRound: inout Round?) {
    subscriber.isDue = true
    if subscriber.needsMainActor { return handToTask(subscriber) }
    enqueue(subscriber, startedRound: &startedRound)
  }

  /// Under the lock: this thread's round, which is started if it has none.
  @discardableResult
  func joinRound(startedRound: inout Round?) -> Round {
    let thread = ThreadID.current
    if let round = startedRound ?? rounds.first(where: { $0.thread == thread }) { return round }
    let round = rounds.first { $0.thread == nil } ?? addRound()
    round.thread = thread
    environment.unsettled.enter()
    startedRound = round
    return round
  }

  /// Calls each subscriber of a round that no other thread is calling, and ends the round.
  @usableFromInline
  func deliver(_ round: Round) {
    let lock = environment.lock
    lock.lock()
    while let subscriber = round.queue.popFirst() {
      if subscriber.queuedOn == round.thread { subscriber.queuedOn = nil }
      guard subscriber.isDue, !subscriber.isBusy, !subscriber.hasEnded else { continue }
      subscriber.isDue = false
      guard subscriber.take() else { continue }
      subscriber.isBusy = true
      lock.unlock()
      subscriber.call()
      lock.lock()
      didCall(subscriber)
    }
    round.thread = nil
    environment.unsettled.leave()
    lock.unlock()
  }

  /// Under the lock: frees a subscriber. If it is due and no round has it, another thread
  /// committed while it was busy, and delivering that is not this thread's work.
  func didCall(_ subscriber: Subscriber) {
    subscriber.isBusy = false
    if subscriber.isDue && subscriber.queuedOn == nil { handToTask(subscriber) }
  }

  private func enqueue(_ subscriber: Subscriber, startedRound: inout Round?) {
    let round = joinRound(startedRound: &startedRound)
    guard subscriber.queuedOn != round.thread else { return }
    subscriber.queuedOn = round.thread
    round.queue.append(subscriber)
  }

  private func addRound() -> Round {
    let round = Round()
    rounds.append(round)
    return round
  }

  private func handToTask(_ subscriber: Subscriber) {
    guard !subscriber.hasTask else { return }
    subscriber.hasTask = true
    environment.unsettled.enter()
    StoreLock.whenUnlocked { [self] in
      if subscriber.needsMainActor {
        Task { @MainActor in catchUp(subscriber) }
      } else {
        _ = environment.startTask(nil) { self.catchUp(subscriber) }
      }
    }
  }

  private func catchUp(_ subscriber: Subscriber) {
    var round: Round?
    environment.lock.withLock {
      subscriber.hasTask = false
      enqueue(subscriber, startedRound: &round)
      environment.unsettled.leave()
    }
    if let round { deliver(round) }
  }
}
