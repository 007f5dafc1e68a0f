import Core
import Foundation
import Store

/// Presents an undo.
package struct UndoPresenter {
  private let store: Store<MainAction>
  private let console: Console

  package init(store: Store<MainAction>, console: Console) {
    self.store = store
    self.console = console
  }

  /// Shows what was done. JSON is the user alone, so the words are then told beside it.
  package func show(_ action: UndoAction) async throws {
    let result = try await console.load(
      \.undo.result, in: store, by: .undo(action), saying: "Undoing")
    guard console.style == .json else { return console.show([result.message.sanitized]) }
    console.show([
      result.count.map { JSON(members: [("undone", JSON($0))]).text } ?? UserCard.json(result.user)
    ])
    console.tell(result.message)
  }

  /// Shows what each undo would reverse, the next first.
  package func showHistory() async throws {
    let steps = try await history()
    guard console.style != .json else { return console.show([JSON(steps.map(json)).text]) }
    if steps.isEmpty { console.tell(ModelError.nothingToUndo.message) }
    console.show(
      steps.map {
        "\(($0.date?.formatted(.iso8601) ?? "").fitted(to: 20))  \($0.summary.sanitized)"
      })
  }

  /// Shows what the next undo would reverse.
  package func preview() async throws {
    guard let step = try await history().first else { throw ModelError.nothingToUndo }
    let lines = ["Would undo \(step.summary)."] + step.parts.map { "  " + $0 }
    console.show(console.style == .json ? [json(step).text] : lines.map(\.sanitized))
  }

  private func history() async throws -> [UndoStep] {
    try await console.load(
      \.undo.history, in: store, by: .undo(.historyRequested), saying: "Loading")
  }

  private func json(_ step: UndoStep) -> JSON {
    JSON(members: [
      ("summary", JSON(step.summary)), ("date", step.date.map { JSON($0.formatted(.iso8601)) }),
    ])
  }
}
