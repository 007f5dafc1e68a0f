/// A middleware that restores a slice of the state, and saves it whenever it has changed.
///
/// It follows the slice and not the actions, so it makes no difference whose action changed it. It
/// never replaces saved data that the state has not taken in, unless it has kept a copy and said so.
/// Encoding and storage run in effects. One storage serves one store or child at a time.
public final class Persistence<ActionType: Action, Slice: Codable & Equatable & Sendable>:
  Middleware
{
  let slices: SavedSlices<ActionType, Slice>

  /// Makes a middleware that loads when the store is made, or when its child appears.
  ///
  /// - Parameters:
  ///   - slice: Selects what to keep.
  ///   - storage: Where to keep it.
  ///   - migrations: One step for each change of the slice's shape, oldest first. Only add to it.
  ///   - delay: How long the slice must stay unchanged before it is saved. One that keeps
  ///     changing is saved after ten times as long.
  ///   - restored: Makes the action that ends the load. Its reducer calls ``Restored/merge(into:)``.
  ///   - failed: Makes the action for an error. The manual lists the codes.
  ///   - saved: Makes an action of each value once it is stored. Its reducer must leave the slice alone.
  @_disfavoredOverload
  public convenience init(
    restoring slice: @escaping @Sendable (ActionType.StateType) -> Slice, storage: Storage,
    migrations: [Migration] = [], delay: Duration = .seconds(1),
    restored: @escaping @Sendable (Restored<Slice>) -> ActionType,
    failed: @escaping @Sendable (ModelError) -> ActionType,
    saved: (@Sendable (Slice) -> ActionType)? = nil
  ) {
    let rules = SavingRules(
      slice: slice, migrations: migrations, delay: delay, restored: restored, failed: failed,
      saved: saved)
    self.init(SavedSlices(rules, key: nil) { _ in storage })
  }

  /// The same, for a reducer that replaces the slice or merges it in a way of its own. `restored` gets
  /// the saved slice alone, or nil if there is nothing to restore.
  public convenience init(
    restoring slice: @escaping @Sendable (ActionType.StateType) -> Slice, storage: Storage,
    migrations: [Migration] = [], delay: Duration = .seconds(1),
    restored: @escaping @Sendable (Slice?) -> ActionType,
    failed: @escaping @Sendable (ModelError) -> ActionType,
    saved: (@Sendable (Slice) -> ActionType)? = nil
  ) {
    let rules = SavingRules(
      slice: slice, migrations: migrations, delay: delay, restored: { restored($0.saved) },
      failed: failed, saved: saved, isMergedByCore: false)
    self.init(SavedSlices(rules, key: nil) { _ in storage })
  }

  /// Makes a middleware that keeps each key's slice in a storage of its own, as for a table's rows.
  ///
  /// `key` selects what the slice belongs to, such as the row's id. `storage` must give each key
  /// another place. The rest is as for a single storage.
  public convenience init<Key: Hashable & Sendable>(
    restoring slice: @escaping @Sendable (ActionType.StateType) -> Slice,
    key: @escaping @Sendable (ActionType.StateType) -> Key,
    storage: @escaping @Sendable (Key) -> Storage,
    migrations: [Migration] = [], delay: Duration = .seconds(1),
    restored: @escaping @Sendable (Restored<Slice>) -> ActionType,
    failed: @escaping @Sendable (ModelError) -> ActionType,
    saved: (@Sendable (Slice) -> ActionType)? = nil
  ) {
    let rules = SavingRules(
      slice: slice, migrations: migrations, delay: delay, restored: restored, failed: failed,
      saved: saved)
    self.init(SavedSlices(rules, key: SliceKey(key)) { storage(key($0)) })
  }

  private init(_ slices: SavedSlices<ActionType, Slice>) { self.slices = slices }

  /// Starts the load, and follows the slice from then on.
  public func didStart(state: ActionType.StateType) -> Box<ActionType> { slices.start(state) }

  /// Takes note that the load has reached the state, or that a child changed as it was closed.
  public func didReduce(state: ActionType.StateType, action: ActionType) -> Box<ActionType> {
    Node.acting.map { slices.didReduce(state, action, at: $0) } ?? .zero
  }

  /// This middleware in the form that a store's list takes. It has only the two hooks that it uses.
  public var asAnyMiddleware: AnyMiddleware<ActionType> {
    var middleware = AnyMiddleware<ActionType>(starting: didStart)
    middleware.defaults = [.didStartAndDidReduce]
    middleware.after = { [slices] in slices.didReduce($0, $1, at: $2) }
    return middleware
  }

  /// Saves now what has not been saved, after loading if that has not been done. Await it before
  /// the program exits.
  ///
  /// - Throws: A ``ModelError`` if there is a change and it could not be saved.
  public func flush() async throws { try await slices.flush() }
}
