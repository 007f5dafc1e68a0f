import Core
import Store
import Synchronization

/// Remembers the latest actions of a run, for time travel.
package final class HistoryMW: Middleware {
  private struct History {
    var start: MainState = MainState()
    var actions: [MainAction] = []
    /// How many rows the actions hold.
    var rows: Int = 0
  }

  private let limit: Int
  private let rowLimit: Int
  private let history: Mutex<History> = Mutex(History())

  /// The oldest actions are folded into the first state once there are more than `limit` or, since
  /// one may hold a whole list, once they hold more than `rowLimit` rows.
  package init(limit: Int = 1000, rowLimit: Int = 250_000) {
    (self.limit, self.rowLimit) = (limit, rowLimit)
  }

  /// The run so far.
  package var timeline: Timeline<MainAction> {
    let history = history.withLock { $0 }
    return Timeline(initState: history.start, actions: history.actions)
  }

  package func run(state: MainState, action: MainAction) -> Box<MainAction> {
    history.withLock { history in
      // What a sign-out clears must not stay within reach.
      if action.endsSession { history = History() }
      history.actions.append(action)
      history.rows += action.rows
      while history.actions.count > limit || history.rows > rowLimit {
        let oldest = history.actions.removeFirst()
        oldest.reduce(&history.start)
        history.rows -= oldest.rows
      }
    }
    return .zero
  }
}

extension MainAction {
  fileprivate var rows: Int {
    switch self {
    case .directory(.pageLoaded(let users, _)): users.count
    case .directory(.listRestored(let list?)): list.users.count
    case .browser(.searchFinished(_, let ids)): ids.count
    default: 0
    }
  }
}
