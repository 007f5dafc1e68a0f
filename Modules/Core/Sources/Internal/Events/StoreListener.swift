/// Hears all that a store does. The test store, the explorer and a trace are listeners, and an
/// ordinary store has none.
///
/// Most events come under the store's lock, in the order in which they happen. So a listener only
/// stores values: it makes no text, and uses no store. The others may come from any thread.
@usableFromInline
package protocol StoreListener<ActionType>: Sendable {
  associatedtype ActionType: Action

  /// Whether a test drives the store, which then starts no work of its own as it is released.
  var isTest: Bool { get }

  /// The state is the one of that moment. Keeping it makes the next change copy what it touches.
  func hear(_ event: ActionEvent, of action: ActionType, state: ActionType.StateType)

  func hear(_ event: StoreEvent)

  /// The store is being released. The cancelling of its effects follows.
  func hearEnd(state: ActionType.StateType)
}

extension StoreListener {
  @usableFromInline package func hearEnd(state: ActionType.StateType) {}

  /// Lets go of actions or states once no store is locked, since their `deinit` is the app's code.
  package func releaseWhenUnlocked(_ value: Any) { StoreLock.releaseWhenUnlocked(value) }
}

extension Store {
  /// A listener's `hear` as a closure. Calling that looks up no type, and does not copy the state.
  typealias Teller = (ActionEvent, ActionType, inout State) -> Void

  static func teller(of listener: some StoreListener<ActionType>) -> Teller {
    { listener.hear($0, of: $1, state: $2) }
  }

  /// Calls `body` between two commits, so that what a listener has heard matches the state.
  package func betweenCommits<Result>(_ body: (State) -> Result) -> Result {
    lock.withLock { body(current) }
  }

  // These are not inlined, which keeps the dispatch path small.

  @usableFromInline @inline(never)
  func emit(_ event: ActionEvent, of action: ActionType) {
    if case .reduced = event {
      effects.jobs.actionCount += 1
      effects.jobs.cause = effects.jobs.actionCount
    }
    tellListener(event, action, &current)
  }

  @usableFromInline @inline(never)
  func emitArrival(of action: ActionType) {
    emit(.arrived(effects.sender.take() ?? .outside), of: action)
  }
}

extension JobTable {
  func emit(_ event: @autoclosure () -> StoreEvent) { environment.lock.listener?.hear(event()) }

  /// Tells of a new job, and of all that it waits for.
  func emitPlan(of job: Job, standsBy: Bool) {
    guard let listener = environment.lock.listener else { return }
    listener.hear(.effect(job, .planned))
    if let time = job.conditions.startTime {
      let isThrottled = job.conditions.isThrottled
      listener.hear(.effect(job, isThrottled ? .throttled(until: time) : .debounced(until: time)))
    }
    for slot in job.conditions.slots where !slot.isFirst {
      listener.hear(.effect(job, .queued(slot.name.id)))
    }
    if standsBy { listener.hear(.effect(job, .standsBy)) }
  }
}

/// Tells that the action under way is for a child that is not there.
@usableFromInline @inline(never)
func noteAbsentChild(_ state: Any.Type) { StoreLock.current?.listener?.hear(.missedChild(state)) }
