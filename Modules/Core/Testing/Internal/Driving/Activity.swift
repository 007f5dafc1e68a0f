/// What the code of one move did, besides dispatching.
struct Activity {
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
  /// The type of the state of the first absent child for which an action was meant.
  var absentChild: Any.Type?

  var clockReads: Int { timesRead.count }
  var hasLearnedTime: Bool { clockReads > sleeps }

  /// Adds the use of clocks in another part of the same move.
  mutating func add(_ other: Activity) {
    timesRead += other.timesRead
    sleeps += other.sleeps
  }
}
