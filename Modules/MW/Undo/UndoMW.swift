import Core
import Records
import Services
import Store

/// Reverses the writes in a journal, the latest first. Lift it with `Scope.undo`.
///
/// An undo changes the source, so answer its `succeeded` by asking the directory for its list.
public struct UndoMW: Middleware {
  private let net: any UserService
  private let journal: UndoJournal
  private let layout: RecordLayout

  /// Creates the middleware for a source of users, and the journal of its writes.
  public init(net: any UserService, journal: UndoJournal) {
    self.init(net: net, journal: journal, layout: .standard)
  }

  package init(net: any UserService, journal: UndoJournal, layout: RecordLayout) {
    (self.net, self.journal, self.layout) = (net, journal, layout)
  }

  public func run(state: UndoState, action: UndoAction) -> Box<UndoAction> {
    switch action {
    case .requested, .skipRequested, .confirmed:
      Box.request(orElse: UndoAction.failed) { _ in .succeeded(try await undo(action)) }
        .queued(id: "undo")
    case .historyRequested:
      Box.request(orElse: UndoAction.historyFailed) { _ in
        .historyLoaded(try await journal.read().reversed().map(step))
      }
      .queued(id: "undo")
    default:
      .zero
    }
  }

  private func step(_ entry: JournalEntry) -> UndoStep {
    var step = UndoStep(
      summary: subject(of: entry), date: entry.date, isFromThisRun: entry.run == journal.run)
    step.parts = entry.batch?.writes.prefix(20).map(subject) ?? []
    return step
  }

  private func subject(of entry: JournalEntry) -> String {
    entry.batch?.subject ?? Reversal(of: entry, layout: layout).subject
  }

  private func undo(_ request: UndoAction) async throws -> UndoResult {
    try await journal.takingTurn {
      guard let entry = try await journal.read().last else { throw ModelError.nothingToUndo }
      if case .confirmed(let expected) = request, expected != step(entry) {
        throw ModelError(
          .conflict, "The last write is now \(subject(of: entry)). Nothing was undone.")
      }
      guard request == .skipRequested else { return try await reverse(entry) }
      try await journal.update { _ = $0.popLast() }
      return result(of: entry, [], "Skipped \(subject(of: entry)). It stays made.")
    }
  }

  private func reverse(_ entry: JournalEntry) async throws -> UndoResult {
    let outcomes =
      if let batch = entry.batch {
        try await BatchReversal(batch: batch, journal: journal, layout: layout).perform(on: net)
      } else {
        [try await Reversal(of: entry, layout: layout).perform(on: net)]
      }
    let count = outcomes.count(where: \.wasNeeded)
    var message = "\(count == 0 ? "Nothing was left to undo of" : "Undid") \(subject(of: entry))."
    if entry.batch == nil, count == 1, let oldID = (entry.after ?? entry.before).flatMap(layout.id),
      let id = outcomes[0].restored.flatMap(layout.id), id != oldID
    {
      message += " The server gave the new id \(id)."
    }
    do {
      try await journal.update { $0.strikeLast(after: outcomes, layout: layout) }
    } catch {
      message += " It could not be struck from the journal. \(error)"
    }
    let problems = outcomes.compactMap(\.problem)
    if let batch = entry.batch, !problems.isEmpty {
      throw ModelError(
        nil, because: ErrorCause.cannotUndo,
        "Undid \(count) writes of \(batch.title), but not \(problems.count). "
          + "\(problems.prefix(5).joined(separator: " ")) Undo again to try those once more.")
    }
    return result(of: entry, outcomes, message)
  }

  private func result(of entry: JournalEntry, _ outcomes: [Reversal.Outcome], _ message: String)
    -> UndoResult
  {
    let write = entry.batch?.writes.first ?? entry
    let record = outcomes.first?.restored ?? write.after ?? write.before
    var result = UndoResult(user: layout.user(record ?? .null), message: message)
    if entry.batch != nil { result.count = outcomes.count(where: \.wasNeeded) }
    return result
  }
}
