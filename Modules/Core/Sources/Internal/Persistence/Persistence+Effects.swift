// When a Persistence loads and saves.

extension Persistence {
  private typealias Holder = SliceOwner<Slice>

  /// Loads for the store or child that has this value, unless it has loaded or is loading.
  func loadIfNeeded(_ value: @autoclosure () -> Slice, isActing: Bool) -> Box<ActionType> {
    if let owner = saveStatus.withLock({ $0.permanentOwner }) { return loadIfNeeded(for: owner) }
    return .inScope { [self, value = value()] scopes, environment in
      let owner = knownOwner(in: scopes) ?? Holder(value, now: environment.now)
      scopes.node.values[ObjectIdentifier(self)] = owner
      saveStatus.withLock {
        ($0.newestOwner, $0.actingOwner) = (owner, isActing ? owner : nil)
        if scopes.cancellers.isEmpty { $0.permanentOwner = owner }
      }
      return loadIfNeeded(for: owner)
    }
  }

  /// Plans a save if the value has changed.
  func saveIfChanged(_ value: Slice) -> Box<ActionType> {
    if let owner = saveStatus.withLock({ $0.permanentOwner }) {
      return saveIfChanged(value, of: owner)
    }
    return .inScope { [self] scopes, _ in
      // A child that changes its own id gets a new node, but is the same owner.
      let actingOwner = saveStatus.withLock { $0.actingOwner.take() }
      if let owner = knownOwner(in: scopes) { return saveIfChanged(value, of: owner) }
      guard let owner = actingOwner else { return .zero }
      scopes.node.values[ObjectIdentifier(self)] = owner
      // A load that was still reading ended with the old node.
      saveStatus.withLock { _ in if !owner.isRestoring { owner.load = nil } }
      return loadIfNeeded(for: owner) + saveIfChanged(value, of: owner)
    }
  }

  /// Writes a value, if there is one. Call it only while holding a ticket of `storageQueue`.
  func save(_ value: Slice?) async throws(ModelError) {
    guard let value else { return }
    try await sliceStorage.write(value)
    saveStatus.withLock { $0.stored = value }
  }

  private func knownOwner(in scopes: Owner) -> Holder? {
    scopes.node.values[ObjectIdentifier(self)] as? Holder
  }

  /// The ticket is taken during the dispatch, so a `flush()` just after it waits for the load.
  private func loadIfNeeded(for owner: Holder) -> Box<ActionType> {
    let (phase, load, hasChanges) = saveStatus.withLock {
      (owner.phase, owner.load, owner.phase == .unloaded && $0.hasChanges(owner))
    }
    guard phase == .unloaded, load?.isInQueue != true else { return .zero }
    let ticket = storageQueue.takeTicket()
    saveStatus.withLock { _ in owner.load = ticket }
    let loading = Box { dispatcher in await ticket.run { await self.load(for: owner, dispatcher) } }
    return hasChanges ? loading + saving : loading
  }

  private func saveIfChanged(_ value: Slice, of owner: Holder) -> Box<ActionType> {
    saveStatus.withLock { saveStatus in
      guard !isSame(owner.latest, value) else { return .zero }
      return saveStatus.note(value, of: owner) ? saving : .cancel(id: ObjectIdentifier(self))
    }
  }

  /// The effect that saves. Later changes join one that has not begun to write, and closing a
  /// screen never cancels it.
  private var saving: Box<ActionType> {
    Box { await self.saveWhenDue($0) }.shared(id: ObjectIdentifier(self)).grouped(by: .detached)
  }

  private func load(for owner: Holder, _ dispatcher: Dispatcher<ActionType>) async {
    guard !dispatcher.isCancelled else { return }
    var (value, phase, isMigrated) = (Slice?.none, Holder.Phase.loaded, false)
    // What the last child changed and is not saved yet is newer than what the storage holds.
    let (unsaved, initial) = saveStatus.withLock { ($0.unsaved, owner.unchanged) }
    let reading: SliceStorage<Slice>.Reading =
      if let unsaved { .current(unsaved) } else { await sliceStorage.read(defaults: initial) }
    switch reading {
    case .nothing: break
    case .current(let slice): value = slice
    case .migrated(let slice): (value, isMigrated) = (slice, true)
    case .damaged(let error): report(error, to: dispatcher)
    case .refused(let error):
      phase = .refused(error)
      report(error, to: dispatcher)
    }
    guard !dispatcher.isCancelled else { return }
    if let value { saveStatus.withLock { _ in owner.unchanged = isMigrated ? nil : value } }
    // A migrated value is written back below, and closing the screen must not cancel that.
    if isMigrated { dispatcher.lifetime.surviveClosing() }
    // If the state never got what was loaded, saving it would lose that.
    saveStatus.withLock { _ in owner.isRestoring = true }
    defer { saveStatus.withLock { _ in owner.isRestoring = false } }
    guard dispatcher.send(restored(value)) else { return }
    let migrated = saveStatus.withLock { saveStatus -> Slice? in
      owner.phase = phase
      guard phase == .loaded else { return nil }
      saveStatus.ownerToSave = owner
      if unsaved == nil { saveStatus.stored = owner.unchanged }
      owner.unchanged = nil
      return isMigrated ? saveStatus.beginSave() : nil
    }
    do { try await save(migrated) } catch { report(error, to: dispatcher) }
  }

  private func saveWhenDue(_ dispatcher: Dispatcher<ActionType>) async {
    while let due = saveStatus.withLock({ $0.dueTime(delay: delay) }), due > dispatcher.now {
      guard (try? await dispatcher.lifetime.job.environment.sleep(due)) != nil else { return }
    }
    await storageQueue.takeTicket().run {
      // From here on the save cannot be called off, and the next change plans one more.
      guard dispatcher.lifetime.removeInnermostID() else { return }
      do {
        try await save(saveStatus.withLock { $0.beginSave() })
      } catch {
        report(ModelError(error), to: dispatcher)
      }
    }
  }

  /// A child that has gone cannot show a failure, so the store's `onProblem` hears of it too.
  private func report(_ error: ModelError, to dispatcher: Dispatcher<ActionType>) {
    let job = dispatcher.lifetime.job
    let isUnheard = job.environment.lock.withLock {
      !job.hasEnded && job.conditions.owner.node.hasGone
    }
    dispatcher(failed(error))
    if isUnheard { job.environment.report(.unsavedAfterClosing(error)) }
  }
}
