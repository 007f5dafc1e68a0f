import Core
import Store
import Synchronization

/// Remembers the latest actions of a run, for time travel.
package final class HistoryMW: Middleware {
  private struct History {
    var start: MainState = MainState()
    var actions: [MainAction] = []
    /// How many rows have been loaded since the history began.
    var rows: Int = 0
  }

  private let limit: Int
  private let rowLimit: Int
  private let history: Mutex<History> = Mutex(History())

  /// It keeps `limit` actions. Each refresh brings a whole list, so once more than `rowLimit` rows have
  /// been loaded it begins again from the present, whose list it then shares with the store.
  package init(limit: Int = 1000, rowLimit: Int = 20_000) {
    (self.limit, self.rowLimit) = (limit, rowLimit)
  }

  /// The run so far.
  package var timeline: Timeline<MainAction> {
    let history = history.withLock { $0 }
    return Timeline(initState: history.start, actions: history.actions)
  }

  package func didReduce(state: MainState, action: MainAction) -> Box<MainAction> {
    history.withLock { history in
      history.rows += action.rows
      // What a sign-out clears must not stay within reach.
      if action.endsSession || history.rows > rowLimit { return history = History(start: state) }
      history.actions.append(action)
      if history.actions.count > limit { history.actions.removeFirst().reduce(&history.start) }
    }
    return .zero
  }
}

extension MainAction {
  /// A last page counts for its whole list, so that the list which it replaces is let go.
  fileprivate var rows: Int {
    switch self {
    case .directory(.pageLoaded(let users, let progress)):
      progress.hasMore ? users.count : progress.read
    case .directory(.listRestored(let list?)): list.users.count
    // An id takes far less room than a user.
    case .browser(.searchFinished(_, let ids)): ids.count / 50
    default: 0
    }
  }
}
