import Core
import Store
import Synchronization

/// Remembers the latest actions of a run, for time travel.
package final class HistoryMW: Middleware {
  private struct History {
    var timeline: Timeline<MainAction>
    /// How many rows have been loaded since the history began.
    var rows: Int = 0
  }

  private let limit: Int
  private let rowLimit: Int
  private let history: Mutex<History>

  /// It keeps `limit` actions. Each refresh brings a whole list, so once more than `rowLimit` rows have
  /// been loaded it begins again from the present, whose list it then shares with the store.
  package init(limit: Int = 1000, rowLimit: Int = 20_000) {
    (self.limit, self.rowLimit) = (limit, rowLimit)
    history = Mutex(History(timeline: Timeline(initState: MainState(), limit: limit)))
  }

  /// The run so far.
  package var timeline: Timeline<MainAction> { history.withLock { $0.timeline } }

  package func didReduce(state: MainState, action: MainAction) -> Box<MainAction> {
    history.withLock { history in
      history.rows += action.rows
      // What a sign-out clears must not stay within reach.
      if action.endsSession || history.rows > rowLimit {
        history = History(timeline: Timeline(initState: state, limit: limit))
      } else {
        history.timeline.append(action)
      }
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
