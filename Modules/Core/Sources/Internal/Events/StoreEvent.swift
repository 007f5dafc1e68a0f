/// What becomes of an action. Each one is `ignored`, or has `arrived` and is then `dropped` or
/// `reduced`. The events of effects that follow a `reduced` are that action's doing.
@usableFromInline
package enum ActionEvent: Sendable {
  /// Its effect was cancelled, or its child has gone, so no middleware sees it.
  case ignored(Sender)
  case arrived(Sender)
  /// A middleware's `intercept` returned this action in place of the one that arrived.
  case replaced
  /// A middleware's `intercept` returned nil.
  case dropped
  /// The reducer and every `didReduce` have run. The first such action has the number 1.
  case reduced
}

/// Where an action comes from.
@usableFromInline
package enum Sender: Sendable {
  /// A call of `dispatch`, on the store or a view store.
  case outside
  /// The `Box.send` at a line, in answer to the action with that number, or to the start if it is 0.
  case send(SourceLine, cause: Int)
  /// The effect with that serial number. It is 0 for a `Persistence` that reports on a save.
  case effect(serial: Int)
}

/// All else that a store does.
@usableFromInline
package enum StoreEvent: Sendable {
  /// A job holds on to its store's parts, so a listener that outlives a test keeps its `summary`.
  case effect(Job, EffectEvent)
  /// A `shared` request started nothing, since this job is already running under its id.
  case joined(Job, id: AnyID)
  /// The effect from that line was not started, since its child has gone.
  case neverStarted(SourceLine, child: ChildName)
  /// The action under way is for a child with this type of state, and there is none.
  case missedChild(Any.Type)
  /// An effect is about to read the state or to dispatch. It comes outside the lock.
  case willUseStore(isRead: Bool)
  /// It comes outside the lock, just before `onProblem` is called.
  case problem(Problem)
}

/// The life of a job. It is `planned`, may wait, may have `begun`, and is `finished` or `cancelled`.
@usableFromInline
package enum EffectEvent: Sendable {
  case planned
  /// The times are those of `Dispatcher.now`.
  case debounced(until: Duration)
  case throttled(until: Duration)
  case queued(AnyID)
  /// It starts only if the `shared` effect that it joined ends with no further action.
  case standsBy
  case begun
  /// It stood by, and now starts its effects. Until the next action, all is its cause's doing.
  case stepsIn
  /// Its body threw, and it has no `catchError`. A problem with the error follows.
  case threw
  case finished
  case cancelled(Cancellation)
}

/// What cancelled a job.
@usableFromInline
package enum Cancellation: Sendable, CustomStringConvertible {
  case cancel(AnyID)
  /// A `cancellable` or a `debounce` with its id.
  case replaced(AnyID)
  /// It still waited for its interval, and a later request took its place.
  case throttled(AnyID)
  case closed(ChildName)
  /// It stood by for a shared effect, which has dispatched again.
  case answered
  /// The store was released.
  case ended
  case test

  /// What follows the words "cancelled by".
  @usableFromInline package var description: String {
    switch self {
    case .cancel(let id): "cancel(id: \(id))"
    case .replaced(let id): "a newer effect with the id \(id)"
    case .throttled(let id): "a newer effect that is throttled under the id \(id)"
    case .closed(let child): "the closing of \(child)"
    case .answered: "the answer of the shared effect that it joined"
    case .ended: "the end of the store"
    case .test: "cancelEffects()"
    }
  }
}
