/// What the scopes and policies around an effect decided at its commit.
struct StartConditions {
  var scopes: ScopeChain
  /// The effect's ids, outermost first, each with the child that it belongs to.
  var ids: [(node: ScopeNode, id: AnyID)] = []
  var slots: [QueueSlot] = []
  var startTime: Duration?
  var isShared: Bool = false
  var isBackground: Bool = false
  var isAfterClosing: Bool = false
  /// Whether it would outlive the store's state, if that were a child. Only a test store asks.
  var outlivesRoot: Bool = false

  /// Whether the effect has to wait for a time or a turn.
  var isPostponed: Bool { startTime != nil || slots.contains { !$0.isFirst } }
}
