/// What a dispatch set off. Dropping it changes nothing.
public struct Dispatched: Sendable {
  @usableFromInline let effects: Completion.Interest?

  @inlinable
  init(effects: Completion.Interest?) { self.effects = effects }

  /// Waits for the action's effects, the effects of the actions that those dispatch, and a shared
  /// effect that it joined. Streams count too, but background work does not. If the waiting task is
  /// cancelled, this returns and the effects go on.
  public func finish() async {
    await effects?.completion.latch.wait()
    withExtendedLifetime(effects) {}
  }
}
