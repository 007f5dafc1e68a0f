import Core
import Foundation
import Store

extension CommandPresenter {
  /// Shows what was done. JSON is the user alone, so the words are then told beside it.
  package func undo(_ action: UndoAction) async throws {
    let result = try await load(\.undo.result, by: .undo(action), saying: "Undoing")
    guard console.style == .json else { return console.show([result.message.sanitized]) }
    console.show([
      result.count.map { JSON(members: [("undone", JSON($0))]).text } ?? UserCard.json(result.user)
    ])
    console.tell(result.message)
  }

  /// Undoes the last write or, if `confirm` says yes to its plan, the last batch.
  package func undo(confirm: (String) -> Bool) async throws {
    guard let step = try await history().first else { throw ModelError.nothingToUndo }
    if !step.parts.isEmpty {
      plan(step).forEach(console.tell)
      guard confirm("Undo it?") else { throw ModelError(nil, "Nothing was undone.") }
    }
    try await undo(.confirmed(step))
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
  package func previewUndo() async throws {
    guard let step = try await history().first else { throw ModelError.nothingToUndo }
    console.show(console.style == .json ? [json(step).text] : plan(step))
  }

  private func plan(_ step: UndoStep) -> [String] {
    (["Would undo \(step.summary)."] + step.parts.map { "  " + $0 }).map(\.sanitized)
  }

  func history() async throws -> [UndoStep] {
    try await load(\.undo.history, by: .undo(.historyRequested))
  }

  private func json(_ step: UndoStep) -> JSON {
    JSON(members: [
      ("summary", JSON(step.summary)), ("date", step.date.map { JSON($0.formatted(.iso8601)) }),
    ])
  }
}
