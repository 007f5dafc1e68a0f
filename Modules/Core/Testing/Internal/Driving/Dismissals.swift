import Core

/// Stands in for the parent of a child that is tested alone, when the child asks to be dismissed.
final class Dismissals<ActionType: Action>: Sendable {
  private struct State {
    weak var store: Store<ActionType>?
    var unreceived: [Problem] = []
  }

  private let state: Locked<State> = Locked(State())

  /// Whether the child has asked, and the test has not received that.
  var isPending: Bool { state.withLock { !$0.unreceived.isEmpty } }

  /// The child may have asked already, in its `didStart`.
  func attach(_ store: Store<ActionType>) {
    let hasAsked = state.withLock { state in
      state.store = store
      return !state.unreceived.isEmpty
    }
    if hasAsked { store.cancelEffectsAsIfRemoved() }
  }

  func add(_ dismissal: Problem) {
    let store = state.withLock { state in
      state.unreceived.append(dismissal)
      return state.store
    }
    store?.cancelEffectsAsIfRemoved()
  }

  /// The oldest one that the test has not received.
  func take() -> Problem? {
    state.withLock { $0.unreceived.isEmpty ? nil : $0.unreceived.removeFirst() }
  }
}
