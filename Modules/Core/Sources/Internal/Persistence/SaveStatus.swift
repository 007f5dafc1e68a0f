/// What a ``Persistence`` has yet to save, and when.
struct SaveStatus<Slice: Equatable & Sendable> {
  /// The owner whose value belongs in the storage. It is always one that has loaded.
  var ownerToSave: SliceOwner<Slice>?
  /// The owner that was seen last.
  var newestOwner: SliceOwner<Slice>?
  /// The only owner, if the middleware is not inside a child that can be removed or replaced.
  var permanentOwner: SliceOwner<Slice>?
  /// The owner that the action being reduced is for.
  var actingOwner: SliceOwner<Slice>?
  /// What the storage is known to hold.
  var stored: Slice?
  /// When the first and the last of the unsaved changes were made.
  private var changes: (first: Duration, last: Duration)?

  /// That owner's value, unless the storage is known to hold it.
  var unsaved: Slice? {
    guard let ownerToSave, !Self.holds(stored, ownerToSave.latest) else { return nil }
    return ownerToSave.latest
  }

  func hasChanges(_ owner: SliceOwner<Slice>) -> Bool {
    !Self.holds(owner.phase == .loaded ? stored : owner.unchanged, owner.latest)
  }

  /// Notes an owner's new value, and says whether that needs saving.
  mutating func note(_ value: Slice, of owner: SliceOwner<Slice>) -> Bool {
    owner.latest = value
    if owner.phase == .loaded { ownerToSave = owner }
    guard hasChanges(owner) else {
      if unsaved == nil { changes = nil }
      return false
    }
    let now = owner.now()
    changes = (changes?.first ?? now, now)
    return true
  }

  /// When the changes have been still for `delay`, or have gone on for ten times as long.
  func dueTime(delay: Duration) -> Duration? {
    changes.map { min($0.last + delay, $0.first + delay * 10) }
  }

  /// Returns the value to write. Until the write succeeds, what the storage holds is unknown.
  mutating func beginSave() -> Slice? {
    changes = nil
    guard let value = unsaved else { return nil }
    stored = nil
    return value
  }

  private static func holds(_ known: Slice?, _ value: Slice) -> Bool {
    known.map { isSame($0, value) } ?? false
  }
}
