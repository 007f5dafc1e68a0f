/// A move that was made. It is not generic, since that would slow the explorer.
struct Event {
  let move: Move
  /// The action, if the move is a send.
  var sent: Any?
  /// The actions that were listed before it, of which some may look the same.
  var offeredBefore: [Any] = []
  /// How many other moves listed before it have the same name.
  var twin: Int = 0
  /// Set if the move was made in the middle of an earlier one.
  var pause: Pause?
  /// The labels of the gates that it reached.
  var calls: [String] = []
  var incidents: [(incident: Activity.Incident, actionCount: Int)] = []
  var hasWritten: Bool = false
  /// Whether it made a child that is explored alone ask to be closed.
  var dismisses: Bool = false
  /// How many actions had been reduced at its end.
  var entryCount: Int = 0
  var hasEnded: Bool = false

  mutating func end(with activity: Activity, entryCount: Int) {
    (calls, incidents, hasWritten) = (activity.calls, activity.incidents, activity.hasWritten)
    (self.entryCount, hasEnded) = (entryCount, true)
  }
}
