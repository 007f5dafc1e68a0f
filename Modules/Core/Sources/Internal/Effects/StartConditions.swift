/// When an effect may start and what cancels it, as the scopes and policies around it decided.
struct StartConditions {
  var owner: Owner
  /// The effect's ids, outermost first, each with the child that it belongs to.
  var ids: [(node: Node, id: AnyID)] = []
  /// Its place in each queue that it is in.
  var slots: [QueueSlot] = []
  var startTime: Duration?
  /// Whether a `throttle` set that time.
  var isThrottled: Bool = false
  var isShared: Bool = false
  /// The shared jobs that it starts after, unless one of them dispatches again.
  var standsByFor: [Job] = []
  var isBackground: Bool = false
  /// Whether it comes from the `didReduce` of a child that the same action closed.
  var isAfterClosing: Bool = false
  /// Whether it would go on if the store's whole state were a child that is removed. Only tests
  /// ask.
  var outlivesRoot: Bool = false

  /// Whether the effect has to wait for a time or a turn.
  var isPostponed: Bool {
    startTime != nil || slots.contains { !$0.isFirst }
  }
}
