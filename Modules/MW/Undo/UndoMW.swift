import Core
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
      Box.throwTask { dispatcher in
        dispatcher(.succeeded(try await undo(action)))
      } catchError: { dispatcher, error in
        dispatcher(.failed(ModelError(caught: error)))
      }
      .queued(id: "undo")
    case .historyRequested:
      Box.throwTask { dispatcher in
        dispatcher(.historyLoaded(try await journal.read().reversed().map(step)))
      } catchError: { dispatcher, error in
        dispatcher(.historyFailed(ModelError(caught: error)))
      }
      .queued(id: "undo")
    default:
      .zero
    }
  }

  private func step(_ write: JournalEntry) -> UndoStep {
    let subject = { Reversal(of: $0, layout: layout).subject }
    var step = UndoStep(
      summary: write.batch.map { BatchReversal(batch: $0, layout: layout).subject }
        ?? subject(write),
      date: write.date, isFromThisRun: write.run == journal.run)
    step.parts = write.batch?.writes.prefix(20).map(subject) ?? []
    return step
  }

  private func undo(_ request: UndoAction) async throws -> UndoResult {
    var (result, failure) = (UndoResult?.none, ModelError?.none)
    do {
      try await journal.takingTurn {
        try await journal.update { writes in
          guard let write = writes.popLast() else { return }
          if case .confirmed(let expected) = request, expected != step(write) {
            throw ModelError(
              .conflict, "The last write is now \(step(write).summary). Nothing was undone.")
          }
          if let batch = write.batch {
            let reversal = BatchReversal(batch: batch, layout: layout)
            guard request != .skipRequested else {
              return result = reversal.result(
                "Skipped \(reversal.subject). It stays made.", count: 0)
            }
            (result, failure) = try await undo(write, by: reversal, earlier: &writes)
            return
          }
          let reversal = Reversal(of: write, layout: layout)
          guard request != .skipRequested else { return result = reversal.skipped }
          let restored: RawJSON?
          (restored, result) = try await reversal.perform(on: net)
          writes.expect([(write, restored)], layout: layout)
        }
      }
    } catch {
      guard request != .skipRequested, result != nil else { throw error }
      result?.message += " It could not be struck from the journal. \(error)"
    }
    if let failure { throw failure }
    guard let result else { throw ModelError.nothingToUndo }
    return result
  }

  /// The writes that could not be reversed stay in the journal, for another try.
  private func undo(
    _ entry: JournalEntry, by reversal: BatchReversal, earlier: inout [JournalEntry]
  ) async throws -> (UndoResult, ModelError?) {
    let parts = try await reversal.perform(on: net)
    let (left, count) = (parts.filter { $0.problem != nil }, parts.count(where: \.wasNeeded))
    earlier.expect(
      parts.filter { $0.problem == nil }.map { ($0.write, $0.restored) }, layout: layout)
    let result = reversal.result(
      "\(count == 0 ? "Nothing was left to undo of" : "Undid") \(reversal.subject).", count: count)
    guard !left.isEmpty else { return (result, nil) }
    var entry = entry
    entry.batch?.writes = left.map(\.write)
    earlier.append(entry)
    let reasons = left.prefix(5).compactMap(\.problem).joined(separator: " ")
    return (
      result,
      ModelError(
        because: .cannotUndo,
        "Undid \(count) writes of \(reversal.batch.title), but not \(left.count). \(reasons) "
          + "Undo again to try those once more.")
    )
  }
}

extension [JournalEntry] {
  /// A server may give a restored record a new id or time stamp. The write before must expect
  /// that, and when it is undone hands it on in the same way.
  mutating func expect(_ undone: [(write: JournalEntry, restored: RawJSON?)], layout: RecordLayout)
  {
    var changes: [String: (old: RawJSON, new: RawJSON?)] = [:]
    for (write, restored) in undone where write.isUnconfirmed == nil && write.before != restored {
      if let before = write.before, let id = layout.id(of: before) {
        changes[id] = (before, restored)
      }
    }
    func follow(_ write: inout JournalEntry) {
      guard !changes.isEmpty, let id = write.after.flatMap(layout.id),
        let change = changes.removeValue(forKey: id), layout.isSame(write.after, change.old)
      else { return }
      write.after = change.new
    }
    for position in indices.reversed() {
      follow(&self[position])
      guard var batch = self[position].batch.take() else { continue }
      for part in batch.writes.indices { follow(&batch.writes[part]) }
      self[position].batch = batch
    }
  }
}
