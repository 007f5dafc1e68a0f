/// One store, or one appearance of a child, as a ``Persistence`` sees it. Each loads for itself.
/// It is Sendable because the saveStatus's lock guards it.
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
  /// Until it is loaded, the value that needs no saving: its first, and then the one that was read.
  var unchanged: Slice?
  /// The load's place at the storage. It goes if the load is cancelled before it begins.
  weak var load: TaskQueue.Ticket?
  /// Whether the load has read the storage, and is handing the value to the state.
  var isRestoring: Bool = false

  init(_ first: Slice, now: @escaping @Sendable () -> Duration) {
    (latest, unchanged, self.now) = (first, first, now)
  }
}
