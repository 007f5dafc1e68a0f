import Core
import Store
import Synchronization

/// Remembers the latest actions of a run, for time travel.
package final class HistoryMW: Middleware {
  private let limit: Int
  private let history: Mutex<(start: MainState, actions: ArraySlice<MainAction>)> = Mutex(
    (MainState(), []))

  /// Actions hold whole lists, so those past `limit` are folded into the first state.
  package init(limit: Int = 1000) { self.limit = limit }

  /// The run so far.
  package var timeline: Timeline<MainAction> {
    let (start, actions) = history.withLock { $0 }
    return Timeline(initState: start, actions: Array(actions))
  }

  package func run(state: MainState, action: MainAction) -> Box<MainAction> {
    history.withLock { history in
      // What a sign-out clears must not stay within reach.
      if action.endsSession { history = (MainState(), []) }
      history.actions.append(action)
      if history.actions.count > limit { history.actions.removeFirst().reduce(&history.start) }
    }
    return .zero
  }
}
