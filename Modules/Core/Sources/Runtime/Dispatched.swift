/// What a dispatch set off. Dropping it changes nothing.
public struct Dispatched: Sendable {
  @usableFromInline let effects: DispatchProgress.Handle?

  @inlinable
  init(effects: DispatchProgress.Handle?) { self.effects = effects }

  /// Waits for the action's effects, the effects of the actions that those dispatch, and a shared
  /// effect that it joined. Streams count too, but background work does not. If the waiting task is
  /// cancelled, this returns and the effects go on.
  public func finish() async {
    await effects?.completion.counter.wait()
    withExtendedLifetime(effects) {}
  }
}
