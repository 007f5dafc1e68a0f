/// The state machine of one saved slice. It does no I/O: `SavedSlice` does that, and tells it.
///
/// A *holder* is whoever has the slice: a store, or one appearance of a child. Each goes through
///
///     unloaded ── read ──▶ restoring ── its `restored` is reduced ──▶ loaded
///        ▲ │                   │
///        └─┘ the read fails    └──▶ stays until the next change or `flush()` reads again
///
/// Only a loaded holder's value is ever written. The file, in turn, is *clean* while it is known to
/// hold that value, and else has an `unsaved` one that is due some time after the last change.
struct SaveStatus<ActionType: Action, Slice: Equatable & Sendable> {
  /// It is Sendable because the lock around the `SaveStatus` guards its variables.
  final class Holder: @unchecked Sendable {
    enum Phase {
      case unloaded
      /// The action was made of a value that has been read, and has not been reduced yet.
      case restoring(ActionType, Reading)
      case loaded

      var restoringCount: Int { if case .restoring = self { 1 } else { 0 } }
    }

    let initial: Slice
    var latest: Slice
    var phase: Phase = .unloaded {
      didSet { restoring.add(phase.restoringCount - oldValue.restoringCount) }
    }
    /// Whether a load is under way, so that a change need not start one.
    var isLoading: Bool = false
    /// Why its load last failed.
    var failure: ModelError?
    /// The whole state at its last change before it loaded. If it closes, the load is reduced on this.
    var state: ActionType.StateType?
    /// Its way back to the store, for as long as it is there.
    var dispatcher: Dispatcher<ActionType>?
    /// Whether it came from another key, so that even its first value is a change.
    var hasMoved: Bool = false
    var isClosed: Bool = false
    private let restoring: RestoringCount

    init(_ initial: Slice, _ restoring: RestoringCount) {
      (self.initial, latest, self.restoring) = (initial, initial, restoring)
    }

    deinit { restoring.add(-phase.restoringCount) }

    var isLoaded: Bool { if case .loaded = phase { true } else { false } }
    var hasUnloadedChange: Bool { !isLoaded && !isSame(latest, initial) }
  }

  /// What a load found.
  enum Reading {
    case nothing
    case stored(Slice)
    case migrated(Slice)
    /// What the last holder changed is newer than what the storage holds.
    case unsaved(Slice)

    var value: Slice? {
      switch self {
      case .nothing: nil
      case .stored(let value), .migrated(let value), .unsaved(let value): value
      }
    }
  }

  /// The closed holders whose changes wait for a load, and last the newest holder.
  private(set) var holders: [Holder] = []
  /// Set if the state did not get all of what was loaded.
  var reasonToKeep: ReasonToKeep?
  /// The value that belongs in the storage.
  private var wanted: Slice?
  /// The value that needs no saving, if it is known.
  private var stored: Slice?
  /// When the first and the last of the unsaved changes were made.
  private var changes: (first: Duration, last: Duration)?

  var unsaved: Slice? { isSame(wanted, stored) ? nil : wanted }
  var needsSave: Bool { unsaved != nil || holders.contains(where: \.hasUnloadedChange) }

  var isIdle: Bool { holders.allSatisfy(\.isClosed) && !needsSave }

  mutating func add(_ holder: Holder) { holders = holders.filter(\.hasUnloadedChange) + [holder] }

  mutating func change(_ holder: Holder, to value: Slice, now: Duration) {
    holder.latest = value
    if holder.isLoaded { wanted = value }
    changes = needsSave ? (changes?.first ?? now, now) : nil
  }

  /// `merged` is the slice after the reducer of `restored`.
  mutating func didRestore(_ holder: Holder, _ reading: Reading, merged: Slice, now: Duration) {
    (holder.phase, holder.failure, holder.state) = (.loaded, nil, nil)
    switch reading {
    case .nothing: stored = holder.hasMoved ? nil : holder.initial
    case .stored(let value): stored = value
    case .migrated: stored = nil
    case .unsaved: break
    }
    change(holder, to: merged, now: now)
    if case .migrated = reading { changes = nil }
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

  mutating func didSave(_ value: Slice) { stored = value }
}
