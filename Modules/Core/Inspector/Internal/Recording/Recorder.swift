import Core

/// What a ``Trace`` asks of its recorder, whose type of action it does not know.
protocol Reporting: Sendable {
  var report: Report { get }
}

/// Where a recorder is in the store's life. It has no generic part, so it is quick to use.
struct Progress {
  var actionCount: Int = 0
  /// The cause of a standby that has stepped in since the latest action.
  var standbyCause: Int?
  var segmentCount: Int = 0
  var needsState: Bool
  var scale: Scale
}

/// The listener that stores one store's events, within a bound.
///
/// It is Sendable because `lock` guards its variables. The generic ones are not inside it, since
/// this code is not specialized, and would look up their types at each event.
@usableFromInline
package final class Recorder<ActionType: Action>: StoreListener, @unchecked Sendable {
  @usableFromInline package let isTest: Bool
  let capacity: Int
  let keepsStates: Bool
  let now: @Sendable () -> Duration
  let lock: Locked<Progress>

  // The parts of the segment that is being filled. The lock also stops overlapping access.
  @exclusivity(unchecked) private var events: [Event] = []
  @exclusivity(unchecked) private(set) var actions: [ActionType] = []
  private var kept: Segment<ActionType>.KeptState?

  var previous: Segment<ActionType> = Segment()
  /// The early events of the effects that outlast their segment.
  var carried: [Event] = []
  var lastState: ActionType.StateType?
  weak var store: Store<ActionType>?

  package init(clock: some Clock<Duration>, capacity: Int, keepsStates: Bool, isTest: Bool) {
    // The same function, but specialized for the usual clock.
    now = if let clock = clock as? ContinuousClock { clock.stopwatch() } else { clock.stopwatch() }
    // A test's driver would take the weighing task for one that has escaped from an effect.
    let scale = Scale(isOn: !isTest && !_isPOD(ActionType.self))
    lock = Locked(Progress(needsState: keepsStates, scale: scale))
    (self.capacity, self.keepsStates, self.isTest) = (capacity, keepsStates, isTest)
  }

  var current: Segment<ActionType> { Segment(events: events, actions: actions, kept: kept) }

  @usableFromInline
  func attach(to store: Store<ActionType>) { lock.withLock { _ in self.store = store } }

  @usableFromInline
  package func hear(_ event: ActionEvent, of action: ActionType, state: ActionType.StateType) {
    // An action that has arrived is reduced unless it is dropped, so that needs no event.
    if case .reduced = event { return }
    record { progress in
      switch event {
      case .arrived(let sender):
        progress.actionCount += 1
        progress.standbyCause = nil
        append(.arrived(sender), progress)
        if progress.needsState { keep(state, &progress) }
      case .ignored(let sender): append(.ignored(sender), progress)
      case .replaced: append(.replaced, progress)
      case .dropped, .reduced:
        append(.dropped, progress)
        progress.actionCount -= 1
        return
      }
      actions.append(action)
      if progress.scale.addAction() { startWeighing() }
    }
  }

  @usableFromInline
  package func hear(_ event: StoreEvent) {
    guard let kind = Event.Kind(event) else { return }
    record { progress in
      if case .effect(let job, .stepsIn) = event { progress.standbyCause = job.cause }
      append(kind, progress)
    }
  }

  @usableFromInline
  package func hearEnd(state: ActionType.StateType) {
    if keepsStates { lock.withLock { _ in lastState = state } }
  }

  /// Makes a change under the lock, and then starts a new segment if this one is full.
  @inline(__always)
  func record(_ change: (inout Progress) -> Void) {
    var oldest: (any Sendable)?
    lock.withLock { progress in
      change(&progress)
      if events.count >= capacity || progress.scale.isFull { oldest = turnOver(&progress) }
    }
    if let oldest { releaseWhenUnlocked(oldest) }
  }

  private func append(_ kind: Event.Kind, _ progress: Progress) {
    let action = progress.standbyCause ?? progress.actionCount
    events.append(Event(time: now(), action: action, kind: kind))
  }

  @inline(never)
  private func keep(_ state: ActionType.StateType, _ progress: inout Progress) {
    kept = Segment.KeptState(action: progress.actionCount, state: state)
    progress.needsState = false
  }

  /// Returns the segment that has to go.
  @inline(never)
  private func turnOver(_ progress: inout Progress) -> any Sendable {
    carried = previous.unfinishedEffects(after: carried)
    progress.segmentCount += 1
    progress.needsState = keepsStates
    progress.scale.reset()
    defer { (previous, events, actions, kept) = (current, [], [], nil) }
    return previous
  }
}

extension Clock<Duration> {
  /// Tells the time since this call.
  fileprivate func stopwatch() -> @Sendable () -> Duration {
    { [start = now] in start.duration(to: now) }
  }
}
