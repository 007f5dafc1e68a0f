extension Box {
  /// Makes effects from the current time, such as a ``send(_:file:line:)`` of an action that
  /// carries it.
  ///
  /// `make` gets what ``Dispatcher/now`` would give. It runs during the dispatch, under the store's
  /// lock, so it must be quick and must not use any store.
  public static func withNow(_ make: @escaping @Sendable (Duration) -> Box) -> Box {
    Box(effects: [.withNow(make)])
  }
}
