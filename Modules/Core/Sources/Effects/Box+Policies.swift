// An id belongs to one store and one scope. Each policy treats the whole box as one group, and
// `cancel(id:)` cancels the effects under an id whichever policy gave it to them.
extension Box {
  /// Cancels every effect with this id, whether it is running or waiting for its time or turn.
  public static func cancel(id: some Hashable & Sendable) -> Box {
    Box(effects: [.cancel(AnyID(id))])
  }

  /// Gives the effects an id, beside any others that have it, so that they can be cancelled together.
  public func tagged(id: some Hashable & Sendable) -> Box {
    // A wrapper may tag whatever others return, and most of that is nothing.
    storage == nil ? self : grouped(by: .tag, id: id)
  }

  /// Cancels the effects that have this id, and takes their place: the latest one wins.
  public func cancellable(id: some Hashable & Sendable) -> Box {
    grouped(by: .replace(after: nil), id: id)
  }

  /// Like ``cancellable(id:)``, but starts only after a quiet time on the store's clock.
  public func debounce(id: some Hashable & Sendable, for duration: Duration) -> Box {
    grouped(by: .replace(after: duration), id: id)
  }

  /// Starts at most once in each interval. The first starts at once; of those that come during
  /// the interval, the latest starts when it ends. None that has started is cancelled.
  public func throttle(id: some Hashable & Sendable, for interval: Duration) -> Box {
    grouped(by: .throttle(interval), id: id)
  }

  /// Starts when the effects queued earlier under this id have finished or been cancelled.
  public func queued(id: some Hashable & Sendable) -> Box { grouped(by: .queue, id: id) }

  /// Starts only if no effect has this id. Otherwise ``Dispatched/finish()`` waits for that one.
  ///
  /// If that one has dispatched already and ends without doing so again, it has not answered this
  /// request, which then starts. An effect whose own action asks for it again, as for a retry, is
  /// not joined from then on.
  public func shared(id: some Hashable & Sendable) -> Box { grouped(by: .share, id: id) }

  /// Hands the effects to the parent scope, so that removing the child does not cancel them.
  ///
  /// The parent still sees their actions, except while another child stands in this one's place.
  /// Once the child has gone, its ids no longer reach them, but a queue keeps its order.
  public func outlivingScope() -> Box { grouped(by: .outliving) }

  func grouped(by grouping: GroupKind) -> Box {
    Box(effects: storage.map { [.group(grouping, $0)] })
  }

  private func grouped(by policy: EffectPolicy, id: some Hashable) -> Box {
    Box(effects: [.group(.policy(policy, AnyID(id)), effects)])
  }
}
