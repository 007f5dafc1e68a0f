import Core

/// Why a schedule failed.
enum Fault {
  case invariant
  case outcome
  /// The effects never come to rest, and the outcome is wrong at every pause.
  case outcomeNeverHolds
  /// They never even pause.
  case neverRests(EffectExecutor?)
  /// An effect waits for something that is neither a gate nor a test clock.
  case stuck(Job)
  /// The same, where other orders show that one of the effects should have woken it.
  case lostWakeUp(Job)
  /// An escape, an uncaught error or a misuse.
  case reported(String)
  /// The process is crashing, perhaps while the store works on an action.
  case trap(action: String?)
  case diverged
  case dependentFakes

  /// Whether the other schedules can no longer be trusted, or would cost too much.
  var endsSearch: Bool {
    switch self {
    case .invariant, .outcome: false
    default: true
    }
  }

  /// Whether one of the test's own checks failed.
  var isAboutState: Bool {
    switch self {
    case .invariant, .outcome, .outcomeNeverHolds: true
    default: false
    }
  }

  /// Whether it may come from something outside the explorer's control.
  var isEscape: Bool {
    switch self {
    case .stuck, .reported: true
    default: false
    }
  }

  var heading: String {
    switch self {
    case .invariant: "The invariant breaks in this order:"
    case .outcome: "The outcome is wrong in this order:"
    case .outcomeNeverHolds:
      "The outcome is wrong in this order, and stays so as the effects go on:"
    case .neverRests(let executor):
      """
      The outcome could not be checked, because \(executor?.name ?? "an effect") never pauses. An \
      endless effect must wait on the store's clock or a Gate. The schedule begins:
      """
    case .stuck(let effect):
      """
      \(Escape.message(for: effect)) The options .mainActor and .unstructuredTasks allow the first \
      two. If it is none of these, nothing ever resumes what the effect waits for.
      """
    case .lostWakeUp(let effect):
      """
      A lost wake-up or a deadlock: the effect from \(effect.origin) waits forever. In other orders \
      something wakes it, but not in this one:
      """
    case .reported(let message): message
    case .trap(let action):
      "The code traps\(action.map { " on the action \($0)" } ?? ""), at the end of this order:"
    case .dependentFakes:
      """
      The fakes are not independent: a fake or a middleware keeps state, so merging missed a state. \
      Leave out .independentFakes. This order reaches it:
      """
    case .diverged:
      """
      The same choices led to a different run. Make every fake inside the middlewares closure, \
      sort a Set or Dictionary before making effects of it, and keep randomness and real time out \
      of effects. A token of version 1 fits only the code that gave it.
      """
    }
  }
}
