import Core
import Foundation
import Store

/// Joins the browser to the other features: it passes on what a form is to save, dates the list, and
/// shows what comes of an undo or a batch.
package struct BrowserMW: Middleware {
  private let now: @Sendable () -> Date

  package init(now: @escaping @Sendable () -> Date) { self.now = now }

  package func didStart(state: MainState) -> Box<MainAction> { .send(.browser(.started)) }

  package func didReduce(state: MainState, action: MainAction) -> Box<MainAction> {
    switch action {
    case .directory(.pageLoaded(_, let progress)) where !progress.hasMore:
      .send(.directory(.listDated(now())))
    case .undo(.succeeded(let undone)):
      .send(.browser(.noticed(undone.message))) + .send(.directory(.listRequested()))
    case .undo(.historyLoaded(let steps)):
      offerUndo(of: steps.first)
    case .undo(.failed(let error)), .undo(.historyFailed(let error)):
      .send(.browser(.alerted(BrowserAlert("Could not undo", error: error))))
    case .batch(let action):
      follow(action)
    case .browser(.form(_, .accepted(let write))):
      .send(.directory(.writeRequested(write)))
    case .browser(.form(_, .acceptedForGroup(let users, let changes))):
      .send(.change(users, by: changes))
    default:
      .zero
    }
  }

  /// The user said yes before the plan was asked for. A question that came later might take a key
  /// that was meant for something else.
  private func follow(_ action: BatchAction) -> Box<MainAction> {
    let refresh = Box<MainAction>.send(.directory(.listRequested()))
    switch action {
    case .planned:
      return .send(.batch(.confirmed))
    case .planFailed(let error), .failed(let error):
      return .send(.browser(.alerted(BrowserAlert("Could not save", error: error)))) + refresh
    case .finished(let outcome):
      let summary = "Done: \(outcome.counts.summary)"
      let details = (outcome.failures + (outcome.remarks ?? [])).joined(separator: " ")
      let report: BrowserAction =
        details.isEmpty ? .noticed(summary) : .alerted(BrowserAlert(summary, details))
      return (outcome.failures.isEmpty ? .send(.browser(.marksCleared)) : .zero)
        + .send(.browser(report)) + refresh
    case .planRequested, .confirmed, .progressed:
      return .zero
    }
  }

  /// A write of an earlier run may be long forgotten, so it is undone only after a question.
  private func offerUndo(of step: UndoStep?) -> Box<MainAction> {
    guard let step else { return .send(.undo(.failed(.nothingToUndo))) }
    let notice = MainAction.browser(.noticed("Undoing \(step.summary)"))
    let undo = MainAction.undo(.confirmed(step))
    if step.isFromThisRun { return .send(notice) + .send(undo) }
    let question = "Undo \(step.summary)? It was made in an earlier run."
    let alert = BrowserAlert("Undo", question, offer: "undo", actions: [notice, undo])
    return .send(.browser(.alerted(alert)))
  }
}
