/// One entry of a box.
@usableFromInline
enum Effect<ActionType: Action>: Sendable {
  @usableFromInline typealias Body = @Sendable (Dispatcher<ActionType>) async throws -> Void

  case send(ActionType, SourceLine)
  case task(SourceLine, isStream: Bool, Body)
  case cancel(AnyID)
  /// Cancels as `cancel` does, but lets the job whose action is being reduced run to its end.
  case retire(AnyID)
  /// Makes whoever waits for this commit's jobs wait for the running ones with this id too.
  case awaiting(AnyID)
  case dismiss(SourceLine)
  case problem(Problem)
  case group(GroupKind, [Effect])
  /// The effects of a child.
  case scoped(Node, [Effect])
  case watch(StateWatch<ActionType>)
  /// Effects that depend on the time. It is called under the lock, at the commit.
  case withNow(@Sendable (Duration) -> Box<ActionType>)
  /// Hands over a dispatcher that belongs to no running effect, for `Persistence.flush()`.
  case connect(@Sendable (Dispatcher<ActionType>) -> Void)
}

/// What a group of effects has in common.
@usableFromInline
enum GroupKind: Sendable {
  case policy(EffectPolicy, AnyID)
  /// They outlive the nearest child that can be removed.
  case outliving
  /// They outlive every child.
  case detached
  /// Neither `finish()` nor `settled()` waits for them.
  case background
  /// They come from the `didReduce` of a child that has just been closed.
  case afterClosing
  /// They have nothing in common. A long sum of boxes is only stored in bundles, to stay short.
  case bundle(count: Int)
}

/// What happens when a group of effects has the same id as an earlier one.
@usableFromInline
enum EffectPolicy: Sendable {
  case tag
  /// Cancels the others, and starts at once or after a delay.
  case replace(after: Duration?)
  case throttle(Duration)
  case queue
  case share
}

/// A function that the store calls after each action, until the child that asked for it has gone.
/// `onChange` and a lifted `didStart` are built on it.
///
/// It is Sendable because only one store calls it, under its lock.
@usableFromInline
struct StateWatch<ActionType: Action>: @unchecked Sendable {
  /// Gets the state of the child that asked, and says whether to call `answer`. Most actions end
  /// here, so it names no type, and nothing wraps it on its way up through the scopes.
  let isDue: (ErasedState) -> Bool
  /// Returns the effects to start, or nil to end the watch.
  let answer: (ErasedState) -> Box<ActionType>?
}

extension Box {
  package static func retire(id: some Hashable & Sendable) -> Box {
    Box(effects: [.retire(AnyID(id))])
  }

  package static func awaiting(id: some Hashable & Sendable) -> Box {
    Box(effects: [.awaiting(AnyID(id))])
  }

  @usableFromInline
  static func watching(
    if isDue: @escaping (ErasedState) -> Bool,
    answer: @escaping (inout ActionType.StateType) -> Box?
  ) -> Box {
    let watch = StateWatch(isDue: isDue) { $0.open(as: ActionType.StateType.self, answer) }
    return Box(effects: [.watch(watch)])
  }
}
