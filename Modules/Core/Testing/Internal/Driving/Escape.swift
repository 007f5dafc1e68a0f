import Core

/// What to say of an effect that does something that the test cannot schedule.
enum Escape {
  static func message(for effect: Job?) -> String {
    """
    \(effect.map { "The effect from \($0.origin)" } ?? "An effect") escaped the test's control. \
    The cause is one of four: a hop to the main actor, an unstructured Task { }, a real sleep, or \
    a continuation that another thread resumes. Keep its services nonisolated, start child work \
    with a task group or async let, sleep on the store's clock, and hold replies with a Gate.
    """
  }

  static func ignoredCancellation(by executor: EffectExecutor) -> String {
    """
    A loop in \(executor.name) goes on after it was cancelled, and would spin forever. It ignores the \
    CancellationError of a sleep or a call. Write try in place of try?, or loop while \
    !Task.isCancelled.
    """
  }
}
