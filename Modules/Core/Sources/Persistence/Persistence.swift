/// A middleware that restores a slice of the state, and saves it whenever it has changed.
///
/// It never saves over data that it has not loaded, and a child that appears loads before it saves.
/// Encoding and storage run in effects. Give each store one of its own. Lifted by a ``Scope`` it sees
/// only the child's actions, so if a parent edits the slice too, it belongs to that parent.
public final class Persistence<ActionType: Action, Slice: Codable & Equatable & Sendable>:
  Middleware
{
  let sliceStorage: SliceStorage<Slice>
  let delay: Duration
  let restored: @Sendable (Slice?) -> ActionType
  let failed: @Sendable (ModelError) -> ActionType
  let saveStatus: Locked<SaveStatus<Slice>> = Locked(SaveStatus())
  let storageQueue: TaskQueue = TaskQueue()
  private let slice: @Sendable (ActionType.StateType) -> Slice
  private let loadsAtStart: Bool

  /// Makes a middleware that loads when the store is made, or when its child appears.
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
  public convenience init(
    restoring slice: @escaping @Sendable (ActionType.StateType) -> Slice, storage: Storage,
    migrations: [Migration] = [], delay: Duration = .seconds(1),
    restored: @escaping @Sendable (Slice?) -> ActionType,
    failed: @escaping @Sendable (ModelError) -> ActionType
  ) {
    let sliceStorage = SliceStorage<Slice>(storage: storage, migrations: migrations)
    self.init(slice, sliceStorage, delay: delay, loadsAtStart: true, restored, failed)
  }

  /// Makes a middleware that loads only at the first action that it sees. It is otherwise the same
  /// as ``init(restoring:storage:migrations:delay:restored:failed:)``.
  public convenience init(
    slice: @escaping @Sendable (ActionType.StateType) -> Slice, storage: Storage,
    migrations: [Migration] = [], delay: Duration = .seconds(1),
    restored: @escaping @Sendable (Slice?) -> ActionType,
    failed: @escaping @Sendable (ModelError) -> ActionType
  ) {
    let sliceStorage = SliceStorage<Slice>(storage: storage, migrations: migrations)
    self.init(slice, sliceStorage, delay: delay, loadsAtStart: false, restored, failed)
  }

  private init(
    _ slice: @escaping @Sendable (ActionType.StateType) -> Slice,
    _ sliceStorage: SliceStorage<Slice>,
    delay: Duration, loadsAtStart: Bool, _ restored: @escaping @Sendable (Slice?) -> ActionType,
    _ failed: @escaping @Sendable (ModelError) -> ActionType
  ) {
    (self.slice, self.sliceStorage, self.delay) = (slice, sliceStorage, delay)
    (self.loadsAtStart, self.restored, self.failed) = (loadsAtStart, restored, failed)
  }

  /// Starts the load, if it was made to load at the start.
  public func didStart(state: ActionType.StateType) -> Box<ActionType> {
    loadsAtStart ? loadIfNeeded(slice(state), isActing: false) : .zero
  }

  /// Starts the load, unless it has ended or is under way.
  public func run(state: ActionType.StateType, action: ActionType) -> Box<ActionType> {
    loadIfNeeded(slice(state), isActing: true)
  }

  /// Plans a save if the slice has changed.
  public func didReduce(state: ActionType.StateType, action: ActionType) -> Box<ActionType> {
    saveIfChanged(slice(state))
  }

  /// Saves now what has not been saved, once the load has ended. Await it before the app exits.
  ///
  /// - Throws: A ``ModelError`` if there is a change and it could not be saved.
  public func flush() async throws {
    try await storageQueue.takeTicket().run {
      try await save(saveStatus.withLock { $0.beginSave() })
      let phase = saveStatus.withLock { saveStatus in
        saveStatus.newestOwner.flatMap { saveStatus.hasChanges($0) ? $0.phase : nil }
      }
      if case .refused(let error) = phase { throw error }
      guard phase == .unloaded else { return }
      let message = "The state was not saved, because loading what was saved before was cancelled."
      throw ModelError(message: message, code: "unsaved")
    }
  }
}
