/// Whoever has the slice that a ``Persistence`` keeps: a store, or one appearance of a child. A
/// sheet that is opened twice is two owners, and each loads for itself.
///
/// It is Sendable because the lock around the `SaveStatus` guards it.
final class SliceOwner<Slice: Equatable & Sendable>: @unchecked Sendable {
  enum Phase: Equatable {
    case unloaded
    case loaded
    case refused(ModelError)
  }

  /// The store's clock.
  let now: @Sendable () -> Duration
  var phase: Phase = .unloaded
  var latest: Slice
  /// The value that needs no saving while the load is under way: at first the initial one, and then
  /// the one that was read.
  var unchanged: Slice?
  /// The load's place in the storage's queue. It becomes nil if the load is cancelled before it
  /// begins.
  weak var load: TaskQueue.Ticket?
  /// Whether the load has read the storage, and is handing the value to the state.
  var isRestoring: Bool = false

  init(_ first: Slice, now: @escaping @Sendable () -> Duration) {
    (latest, unchanged, self.now) = (first, first, now)
  }
}
