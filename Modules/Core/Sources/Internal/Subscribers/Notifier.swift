/// Calls subscribers outside the lock. It is Sendable because the store's lock guards its variables.
@usableFromInline
final class Notifier: @unchecked Sendable {
  /// The subscribers that one thread has yet to call. A subscriber that dispatches adds to its
  /// thread's round in place of starting another, so calls never nest and the stack never grows.
  private struct DeliveryRound {
    var thread: ThreadID?
    var queue: Queue<Subscriber> = Queue()
  }

  @usableFromInline let lock: StoreLock
  /// Counts what `settled()` waits for.
  let unsettled: WorkCounter
  let startTask: TaskStarter
  /// A round is known by its index. Each is used again, so that notifying allocates nothing.
  @exclusivity(unchecked) private var rounds: [DeliveryRound] = []
  /// How many of the store's selections have ended and are still in its list.
  var endedCount: Int = 0

  init(environment: StoreEnvironment) {
    (lock, unsettled, startTask) = (environment.lock, environment.unsettled, environment.startTask)
  }

  /// Under the lock: takes note that a subscriber's value has changed.
  /// If that sets `startedRound`, the caller must pass it to `unlock(delivering:)`.
  @usableFromInline
  func schedule(_ subscriber: consuming Subscriber, startedRound: inout Int?) {
    subscriber.isDue = true
    if subscriber.needsMainActor { return handToTask(subscriber) }
    enqueue(subscriber, startedRound: &startedRound)
  }

  /// Unlocks. If this thread has started a round, it first calls each subscriber in it that no
  /// other thread is calling, outside the lock.
  @inlinable
  func unlock(delivering round: Int?) {
    if let round { deliver(round) }
    lock.unlock()
  }

  @usableFromInline
  func deliver(_ round: Int) {
    while let subscriber = rounds[round].queue.popFirst() {
      if subscriber.round == round { subscriber.round = nil }
      guard subscriber.isDue, !subscriber.isBusy, !subscriber.hasEnded else { continue }
      subscriber.isDue = false
      if subscriber.take() { call(subscriber) }
    }
    rounds[round].thread = nil
    unsettled.leave()
  }

  /// Makes a new subscriber's first call, and unlocks.
  func unlock(firstCalling subscriber: Subscriber) {
    var round: Int?
    _ = joinRound(startedRound: &round)
    call(subscriber)
    unlock(delivering: round)
  }

  private func call(_ subscriber: Subscriber) {
    subscriber.isBusy = true
    lock.unlock()
    subscriber.call()
    lock.lock()
    subscriber.isBusy = false
    // If it was cancelled meanwhile, this may be the last hold on its closures.
    if subscriber.hasEnded { return StoreLock.releaseWhenUnlocked(subscriber) }
    // Another thread committed during the call. A task delivers that, so that a busy thread cannot
    // keep this one here forever.
    if subscriber.isDue && subscriber.round == nil { handToTask(subscriber) }
  }

  private func enqueue(_ subscriber: consuming Subscriber, startedRound: inout Int?) {
    let round = startedRound ?? joinRound(startedRound: &startedRound)
    guard subscriber.round != round else { return }
    subscriber.round = round
    rounds[round].queue.append(subscriber)
  }

  /// This thread's round, which is started if it has none.
  private func joinRound(startedRound: inout Int?) -> Int {
    let thread = ThreadID.current
    var round = rounds.count
    for index in rounds.indices {
      if rounds[index].thread == thread { return index }
      if rounds[index].thread == nil { round = index }
    }
    if round == rounds.count { rounds.append(DeliveryRound()) }
    rounds[round].thread = thread
    unsettled.enter()
    startedRound = round
    return round
  }

  private func handToTask(_ subscriber: Subscriber) {
    guard !subscriber.hasTask else { return }
    subscriber.hasTask = true
    unsettled.enter()
    StoreLock.whenUnlocked { [self] in
      if subscriber.needsMainActor {
        Task { @MainActor in catchUp(subscriber) }
      } else {
        _ = startTask(nil) { self.catchUp(subscriber) }
      }
    }
  }

  private func catchUp(_ subscriber: Subscriber) {
    var round: Int?
    lock.lock()
    subscriber.hasTask = false
    enqueue(subscriber, startedRound: &round)
    unsettled.leave()
    unlock(delivering: round)
  }
}
