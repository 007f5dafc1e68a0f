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
  private let audit: AuditLog?

  /// Creates the middleware for a source of users, and the journal of its writes.
  public init(net: any UserService, journal: UndoJournal) {
    self.init(net: net, journal: journal, layout: .standard)
  }

  package init(
    net: any UserService, journal: UndoJournal, layout: RecordLayout, audit: AuditLog? = nil
  ) {
    (self.net, self.journal, self.layout, self.audit) = (net, journal, layout, audit)
  }

  public func run(state: UndoState, action: UndoAction) -> Box<UndoAction> {
    switch action {
    case .requested, .skipRequested, .confirmed:
      Box.request(orElse: UndoAction.failed) { .succeeded(try await undo(action, $0)) }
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
      summary: entry.summary(layout), date: entry.date, isFromThisRun: entry.run == journal.run)
    step.parts = entry.parts(layout)
    return step
  }

  private func undo(_ request: UndoAction, _ dispatcher: Dispatcher<UndoAction>) async throws
    -> UndoResult
  {
    try await journal.takingTurn {
      guard let entry = try await journal.read().last else { throw ModelError.nothingToUndo }
      if case .confirmed(let expected) = request, expected != step(entry) {
        throw ModelError(
          .conflict, "The last write is now \(entry.summary(layout)). Nothing was undone.")
      }
      guard request == .skipRequested else {
        return try await reverse(journal.whole(entry), dispatcher)
      }
      let whole = (try? await journal.whole(entry)) ?? entry
      try await journal.replaceLast(1, with: [], layout: layout)
      return UndoReport(of: whole, [], layout: layout).result(
        saying: "Skipped \(entry.summary(layout)). It stays made.")
    }
  }

  private func reverse(_ entry: JournalEntry, _ dispatcher: Dispatcher<UndoAction>) async throws
    -> UndoResult
  {
    let plan = try await UndoPlan(entry, in: net, layout: layout, now: journal.now())
    var path = WritePath(users: net, layout: layout, audit: audit) {
      try await dispatcher.sleep(for: $0)
    }
    (path.knownIDs, path.isAllOrNothing) = (plan.knownIDs, false)
    path.audit?.purpose = "the undo of \(entry.summary(layout))"
    // The entry is the note of its own undoing. It has only to say that this has begun.
    var isNoted = false
    let receipts = try await path.perform(plan.orders) { _ in
      guard !exchange(&isNoted, with: true) else { return }
      try await journal.replaceLast(1, with: [plan.entry], layout: layout)
    }
    let report = UndoReport(of: isNoted ? plan.entry : entry, receipts, layout: layout)
    var message = report.message
    do {
      if !report.undone.isEmpty {
        try await journal.strikeLast(leaving: report.rest, undone: report.undone, layout: layout)
      }
    } catch {
      message += " It could not be struck from the journal. \(error)"
    }
    if let failure = report.failure { throw failure }
    return report.result(saying: message)
  }
}
