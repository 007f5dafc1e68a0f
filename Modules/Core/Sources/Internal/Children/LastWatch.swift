/// Follows one child to its very end. An ordinary watch is gone before the action that
/// closes its child is over.
final class LastWatch {
  let owner: ObjectIdentifier
  /// Takes the child's state, and gives a `Box` of the child's actions if it has changed.
  let check: (ErasedState) -> Any?
  /// What the closing has lost, if anything.
  let loss: () -> String?

  init(
    owner: ObjectIdentifier, check: @escaping (ErasedState) -> Any?, loss: @escaping () -> String?
  ) {
    (self.owner, self.check, self.loss) = (owner, check, loss)
  }
}

extension AnyMiddleware {
  /// Like `onChange`, for work that must not end in silence with its child.
  ///
  /// `answer` also gets the first value, and the one left by an action that closes the child.
  /// Once the child has gone, what `loss` says of the last value goes to the store's `onProblem`.
  package static func following<Value: Equatable & Sendable>(
    _ select: @escaping @Sendable (ActionType.StateType) -> Value,
    answer: @escaping @Sendable (_ old: Value?, _ new: Value) -> Box<ActionType>,
    loss: @escaping @Sendable (Value) -> String?
  ) -> Self {
    let owner = Locked(())
    var middleware = Self(before: nil)
    middleware.defaults = [.didStartAndDidReduce]
    middleware.start = { state, node in
      let seen = Watched(select(state))
      let isDue = { (state: ErasedState) in
        state.open(as: ActionType.StateType.self) { seen.update(select($0)) }
      }
      let change = { answer(seen.takeEarlier(), seen.value) }
      node.lastWatches.append(
        LastWatch(
          owner: ObjectIdentifier(owner), check: { isDue($0) ? change() : nil },
          loss: { loss(seen.value) }))
      return .watching(if: isDue) { _ in change() } + answer(nil, seen.value)
    }
    middleware.after = { state, _, node in
      guard node.hasGone else { return .zero }
      let closed = node.tree.closedWatches.first {
        $0.watch.owner == ObjectIdentifier(owner) && $0.path == node.path
      }
      let box = ErasedState.with(&state) { closed?.watch.check($0) as? Box<ActionType> }
      // There is no state left for a `.send` to change.
      return Box(effects: box?.effects.filter { if case .send = $0 { false } else { true } })
    }
    return middleware
  }
}

extension Box {
  /// Like ``outlivingScope()``, for all the children around the effects.
  package func outlivingEveryScope() -> Box { grouped(by: .detached) }
}
