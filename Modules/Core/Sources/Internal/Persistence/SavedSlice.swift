/// One slice in one storage: the effects that move its `SaveStatus` along.
final class SavedSlice<ActionType: Action, Slice: Codable & Equatable & Sendable>: Sendable {
  typealias Status = SaveStatus<ActionType, Slice>
  typealias Holder = Status.Holder

  /// That of a holder's load, or of this slice's save.
  private struct ID: EffectID, Summarized {
    let owner: ObjectIdentifier
    let isLoad: Bool

    init(_ owner: AnyObject) { (self.owner, isLoad) = (ObjectIdentifier(owner), owner is Holder) }

    var summary: Any { "\(isLoad ? "load" : "save") \(Slice.self)" }
  }

  let status: Locked<Status> = Locked(Status())
  let file: SliceFile<Slice>
  private let rules: SavingRules<ActionType, Slice>
  /// Loads and saves take turns in it.
  private let queue: TaskQueue = TaskQueue()

  init(_ rules: SavingRules<ActionType, Slice>, storage: Storage) {
    (self.rules, file) = (rules, SliceFile(storage: storage, migrations: rules.migrations))
  }

  // These three run under the store's lock.

  func start(_ holder: Holder) -> Box<ActionType> {
    let connecting = Box<ActionType>.connect { [status] dispatcher in
      status.withLock { _ in holder.dispatcher = dispatcher }
    }
    let isLoaded = status.withLock { _ in holder.isLoaded }
    return connecting.grouped(by: .detached) + (isLoaded ? .zero : loading(holder))
  }

  /// A child that is closing starts no load: if it has a change, the save loads first.
  func follow(
    _ holder: Holder, to state: ActionType.StateType, isClosing: Bool = false, now: () -> Duration
  ) -> Box<
    ActionType
  > {
    let value = rules.slice(state)
    return status.withLock { status in
      guard !isSame(holder.latest, value) else { return .zero }
      status.change(holder, to: value, now: now())
      if !holder.isLoaded { holder.state = state }
      let retry = holder.isLoaded || holder.isLoading || isClosing ? .zero : loading(holder)
      return retry + (status.needsSave ? saving : .cancel(id: ID(self)))
    }
  }

  /// Ends the load if this is its action, which a gate may have held back for a while.
  func didReduce(
    _ action: ActionType, for holder: Holder, _ state: ActionType.StateType, now: () -> Duration
  )
    -> Box<ActionType>
  {
    let (phase, isLoading) = status.withLock { _ in (holder.phase, holder.isLoading) }
    guard case .restoring(let sent, let reading) = phase else { return .zero }
    let isWhole = areAlike(action, sent)
    // The app may use that case for its own edits too, so a changed one counts only during the load.
    guard isWhole || isLoading && hasOtherSlice(action, than: sent, for: holder) else {
      return .zero
    }
    let merged = rules.slice(state)
    return status.withLock { status in
      if !isWhole { status.reasonToKeep = .changedByGate }
      finishLoad(of: holder, reading, merged: merged, now: now(), &status)
      return status.needsSave ? saving : .zero
    }
  }

  private func finishLoad(
    of holder: Holder, _ reading: Status.Reading, merged: Slice, now: Duration,
    _ status: inout Status
  ) {
    if rules.isMergedByCore,
      Restored(reading.value, initial: holder.initial).clashes(with: holder.latest)
    {
      status.reasonToKeep = .clash
    }
    status.didRestore(holder, reading, merged: merged, now: now)
  }

  /// Whether an action differs from the one that was sent only where that has its slice.
  private func hasOtherSlice(_ action: ActionType, than sent: ActionType, for holder: Holder)
    -> Bool
  {
    func paths(_ other: ActionType) -> [String] {
      DifferenceFinder.differences(sent, other, style: .brief).map(\.path)
    }
    let slice = paths(rules.restored(Restored(nil, initial: holder.initial))).first ?? ""
    return !slice.isEmpty && paths(action).allSatisfy { $0.hasPrefix(slice) }
  }

  /// Loads what has not loaded, and saves what has changed.
  func flush() async throws(ModelError) {
    try await queue.run { () throws(ModelError) in
      await load { !$0.isClosed || $0.hasUnloadedChange }
      try await save()
      let stuck = status.withLock { $0.holders.first(where: \.hasUnloadedChange).map(\.failure) }
      if let stuck { throw stuck ?? Self.unrestored }
    }
  }

  private func loading(_ holder: Holder) -> Box<ActionType> {
    Box { [self] dispatcher in
      await LastSaves.wait(for: file.storage.name)
      await queue.run {
        await load(by: dispatcher) { $0 === holder || $0.isClosed && $0.hasUnloadedChange }
      }
    }.shared(id: ID(holder))
  }

  /// Later changes join a save that has not begun to write, and closing a screen never cancels one.
  private var saving: Box<ActionType> {
    Box { [self] dispatcher in
      while let due = status.withLock({ $0.dueTime(delay: rules.delay) }), due > dispatcher.now {
        guard (try? await dispatcher.lifetime.job.environment.sleep(due)) != nil else { return }
      }
      await queue.run {
        // From here on the save cannot be called off, and the next change plans one more.
        guard dispatcher.lifetime.removeInnermostID() else { return }
        await load { $0.isClosed && $0.hasUnloadedChange }
        do throws(ModelError) { try await save() } catch { report(error) }
      }
    }.shared(id: ID(self)).grouped(by: .detached)
  }

  // The rest runs in the queue.

  /// `effect` is that of the newest holder's load, if the work is done for it.
  private func load(by effect: Dispatcher<ActionType>? = nil, where isChosen: (Holder) -> Bool)
    async
  {
    for holder in status.withLock({ $0.holders.filter { !$0.isLoaded && isChosen($0) } }) {
      guard effect?.isCancelled != true else { return }
      let send = { [status] (action: ActionType) in
        let (isClosed, own) = status.withLock { _ in (holder.isClosed, holder.dispatcher) }
        if !isClosed { (effect ?? own)?(action) }
      }
      status.withLock { _ in holder.isLoading = true }
      defer { status.withLock { _ in holder.isLoading = false } }
      do {
        try await restore(holder, send: send, isCancelled: { effect?.isCancelled == true })
      } catch {
        guard effect?.isCancelled != true else { return }
        let earlier = status.withLock { _ in exchange(&holder.failure, with: error) }
        if earlier?.code != error.code { report(error) }
        if earlier == nil, error != Self.unrestored {
          send(rules.restored(Restored(nil, initial: holder.initial)))
        }
      }
    }
  }

  private func restore(_ holder: Holder, send: (ActionType) -> Void, isCancelled: () -> Bool)
    async throws(ModelError)
  {
    let unsaved = status.withLock { status in
      holder.phase = .unloaded
      return status.unsaved
    }
    var reading =
      unsaved.map { Status.Reading.unsaved(file.asReloaded($0, initial: holder.initial)) }
      ?? .nothing
    if case .nothing = reading,
      let opened = try await file.read(initial: holder.initial, notify: report)
    {
      reading = opened.isMigrated ? .migrated(opened.value) : .stored(opened.value)
    }
    let action = rules.restored(Restored(reading.value, initial: holder.initial))
    status.withLock { _ in holder.phase = .restoring(action, reading) }
    send(action)
    let own = status.withLock { _ in holder.dispatcher }
    let now = own?.now ?? .zero
    let hasReached = status.withLock { status in
      if holder.isLoaded { return true }
      if holder.isClosed, var state = holder.state {
        action.reduce(&state)
        finishLoad(of: holder, reading, merged: rules.slice(state), now: now, &status)
      } else if reading.value == nil {
        status.didRestore(holder, reading, merged: holder.latest, now: now)
      }
      return holder.isLoaded || holder.isClosed
    }
    if !hasReached, !isCancelled(), own?.state != nil { throw Self.unrestored }
  }

  private func save() async throws(ModelError) {
    guard let value = status.withLock({ $0.beginSave() }) else { return }
    if let reason = status.withLock({ $0.reasonToKeep.take() }) { file.mustKeep(reason) }
    try await file.write(value, notify: report)
    let dispatcher = status.withLock { status in
      status.didSave(value)
      return status.holders.last.flatMap { $0.isClosed ? nil : $0.dispatcher }
    }
    if let saved = rules.saved { dispatcher?(saved(value)) }
  }

  /// A child that has gone cannot show a failure, so the store's `onProblem` hears of it too.
  func report(_ error: ModelError) {
    let newest = status.withLock { $0.holders.last.map { ($0.dispatcher, $0.isClosed) } }
    guard case (let dispatcher?, let isClosed)? = newest else { return }
    dispatcher(rules.failed(error))
    if isClosed { dispatcher.lifetime.job.environment.report(.unheard(error)) }
  }

  private static var unrestored: ModelError {
    ModelError(
      message: "The saved state has not reached the reducer, so nothing is saved over it. "
        + "A middleware dropped or replaced its `restored` action; let that pass.",
      code: "unrestored")
  }
}
