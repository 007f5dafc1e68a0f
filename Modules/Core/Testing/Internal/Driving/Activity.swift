import Core

/// What the code of one move did, besides dispatching.
struct Activity {
  /// Something that a story tells, and that no state shows.
  enum Incident {
    case cancelled(Job, by: Cancellation)
    /// An action that a middleware dropped, or else that came from a cancelled effect.
    case lost(any Sendable, isDropped: Bool)
  }

  /// Each with the number of actions that had been reduced.
  var incidents: [(incident: Incident, actionCount: Int)] = []
  /// The labels of the gates that it reached.
  var calls: [String] = []
  /// Whether it ended at a write to a `Storage`.
  var hasWritten: Bool = false
  var timesRead: [Duration] = []
  /// A sleep reads the clock to find its deadline, which tells the effect nothing.
  var sleeps: Int = 0
  var stateReads: Int = 0
  /// Reads of the state, and dispatches.
  var storeUses: Int = 0
  /// How far the running code is from an effect's own: outside a step, or inside the store.
  var depth: Int = 1
  /// Whether the running step has made another ready.
  var hasReadiedWork: Bool = false
  /// Whether that was another task, which could have run beside it.
  var hasWokenTask: Bool = false
  var startedTasks: Int = 0
  /// The type of the state of the first absent child for which an action was meant.
  var absentChild: Any.Type?

  var isInEffect: Bool { depth == 0 }
  var clockReads: Int { timesRead.count }
  var hasLearnedTime: Bool { clockReads > sleeps }

  /// Adds the use of clocks in another part of the same move.
  mutating func add(_ other: Activity) {
    timesRead += other.timesRead
    sleeps += other.sleeps
  }

  /// Takes up a step again where it was paused.
  mutating func resume(_ paused: Activity) {
    (storeUses, startedTasks) = (paused.storeUses, paused.startedTasks)
    (depth, hasReadiedWork) = (paused.depth, paused.hasReadiedWork)
  }
}
