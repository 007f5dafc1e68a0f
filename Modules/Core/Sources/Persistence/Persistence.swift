/// A middleware that restores a slice of the state, and saves it whenever it has changed.
///
/// It starts loading at the store's first action, and never saves over data that it has not loaded.
/// Encoding and storage run in effects. Give each store one of its own. Lifted by a ``Scope`` it sees
/// only the child's actions, so if a parent edits the slice too, it belongs to that parent.
public final class Persistence<ActionType: Action, Slice: Codable & Equatable & Sendable>:
  Middleware
{
  private enum Phase {
    case loading
    case loaded
    case refused(ModelError)
  }

  private struct Progress {
    var phase: Phase = .loading
    var latest: Slice?
    /// What the storage is known to hold.
    var saved: Slice?
    /// When the oldest change that is still unsaved was made, on the store's clock.
    var changedAt: Duration?
  }

  private let slice: @Sendable (ActionType.StateType) -> Slice
  private let archive: Archive<Slice>
  private let delay: Duration
  private let restored: @Sendable (Slice?) -> ActionType
  private let failed: @Sendable (ModelError) -> ActionType
  private let progress: Locked<Progress> = Locked(Progress())
  private let storageAccess: AsyncMutex = AsyncMutex()

  /// Makes the middleware.
  ///
  /// - Parameters:
  ///   - slice: Selects what to keep.
  ///   - storage: Where to keep it.
  ///   - migrations: One step for each change of the slice's shape, oldest first. Only add to it.
  ///   - delay: How long the slice must stay unchanged before it is saved. One that keeps
  ///     changing is saved after ten times as long.
  ///   - restored: Makes the action that ends the load, with nil if there is nothing to restore.
  ///     Its reducer merges the slice with any changes made meanwhile.
  ///   - failed: Makes the action for an error, whose code is `damaged`, `newer`, `unreadable` or
  ///     `unsaved`. After `newer` or `unreadable`, nothing is saved.
  public init(
    slice: @escaping @Sendable (ActionType.StateType) -> Slice, storage: Storage,
    migrations: [Migration] = [], delay: Duration = .seconds(1),
    restored: @escaping @Sendable (Slice?) -> ActionType,
    failed: @escaping @Sendable (ModelError) -> ActionType
  ) {
    self.slice = slice
    archive = Archive(storage: storage, migrations: migrations)
    self.delay = delay
    self.restored = restored
    self.failed = failed
  }

  /// Starts the load, at the first action.
  public func run(state: ActionType.StateType, action: ActionType) -> Box<ActionType> {
    let access = progress.withLock { progress -> Subscription? in
      // The storage is free during a load only if that load was cancelled, so it starts again.
      guard case .loading = progress.phase, let access = storageAccess.tryHold() else { return nil }
      progress = Progress(latest: slice(state), saved: slice(state))
      return access
    }
    guard let access else { return .zero }
    return Box { dispatcher in
      await self.load(dispatcher)
      access.cancel()
    }
  }

  /// Plans a save if the slice has changed.
  public func didReduce(state: ActionType.StateType, action: ActionType) -> Box<ActionType> {
    let value = slice(state)
    return progress.withLock { progress in
      guard value != progress.latest else { return .zero }
      progress.latest = value
      guard value != progress.saved else {
        progress.changedAt = nil
        return .cancel(id: ObjectIdentifier(self))
      }
      return Box { await self.saveWhenStill($0) }.cancellable(id: ObjectIdentifier(self))
    }
  }

  /// Saves now what has not been saved, once the load has ended. Await it before the app exits.
  ///
  /// - Throws: A ``ModelError`` if there is a change and it could not be saved.
  public func flush() async throws {
    try await storageAccess.withLock {
      let progress = progress.withLock { $0 }
      switch progress.phase {
      case _ where progress.latest == progress.saved: return
      case .loaded: try await save()
      case .refused(let error): throw error
      case .loading:
        let message =
          "The state was not saved, because loading what was saved before was cancelled."
        throw ModelError(message: message, code: "unsaved")
      }
    }
  }

  private func load(_ dispatcher: Dispatcher<ActionType>) async {
    var (value, phase, isMigrated) = (Slice?.none, Phase.loaded, false)
    switch await archive.read() {
    case .nothing: break
    case .current(let slice): value = slice
    case .migrated(let slice): (value, isMigrated) = (slice, true)
    case .damaged(let error): dispatcher(failed(error))
    case .refused(let error):
      phase = .refused(error)
      dispatcher(failed(error))
    }
    if let value { progress.withLock { $0.saved = isMigrated ? nil : value } }
    // If the state never got what was loaded, saving it would lose that.
    guard dispatcher.send(restored(value)) else { return }
    progress.withLock { $0.phase = phase }
    if isMigrated { await save(reportingTo: dispatcher) }
  }

  private func saveWhenStill(_ dispatcher: Dispatcher<ActionType>) async {
    let now = dispatcher.lease.job.environment.now()
    let waited = progress.withLock { progress in
      progress.changedAt = progress.changedAt ?? now
      return now - (progress.changedAt ?? now)
    }
    guard (try? await dispatcher.sleep(for: min(delay, delay * 10 - waited))) != nil else { return }
    await storageAccess.withLock { await save(reportingTo: dispatcher) }
  }

  private func save(reportingTo dispatcher: Dispatcher<ActionType>) async {
    do { try await save() } catch { dispatcher(failed(error)) }
  }

  private func save() async throws(ModelError) {
    let value = progress.withLock { progress -> Slice? in
      guard case .loaded = progress.phase, progress.latest != progress.saved else { return nil }
      (progress.saved, progress.changedAt) = (nil, nil)
      return progress.latest
    }
    guard let value else { return }
    try await archive.write(value)
    progress.withLock { $0.saved = value }
  }
}
