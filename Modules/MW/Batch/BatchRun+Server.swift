import Core
import Records
import Services
import Store

/// A server takes one write at a time. So the rows go in groups: each group's records are read,
/// its writes are noted as unconfirmed, and only then are they sent.
extension BatchRun {
  /// What came of one row.
  private struct Attempt {
    /// The write, if it is to be made, was made or may have been.
    var entry: JournalEntry?
    var error: (any Error)?
  }

  func performInGroups(progress: (Int) -> Void) async throws -> BatchOutcome {
    var outcome = BatchOutcome(counts: BatchCounts(unchanged: plan.unchanged))
    var note = JournalNote(in: journal)
    var (entries, tried) = ([JournalEntry](), 0)
    // Each note writes the whole journal, so there are few groups.
    let size = max(plan.rows.count / 25, 20)
    var rest = plan.rows[...]
    while !rest.isEmpty, !Task.isCancelled {
      let rows = Array(rest.prefix(size))
      rest = rest.dropFirst(size)
      let intents = await rows.mapAFewAtATime { await intent(of: $0) }
      try await note.write(entry(for: entries + intents.compactMap(\.entry)))
      let attempts = await Array(zip(rows, intents)).mapAFewAtATime { row, intent in
        await send(row, intent)
      } afterEach: {
        tried += 1
        progress(tried)
      }
      entries += attempts.compactMap(\.entry)
      for (row, attempt) in zip(rows, attempts) { count(row, attempt, in: &outcome) }
      let hopeless: [ServiceError.Kind?] = [.unreachable, .unauthorized, .timedOut]
      if attempts.allSatisfy({ hopeless.contains(($0.error as? ServiceError)?.kind) }) { break }
    }
    if !rest.isEmpty { outcome.failures.append("The last \(rest.count) rows were not tried.") }
    outcome.counts.failed += rest.count
    // Undo can settle an unconfirmed write by itself.
    try? await note.write(entry(for: entries))
    return outcome
  }

  private func intent(of row: BatchPlan.Row) async -> Attempt {
    do {
      var before: RawJSON?
      if let id = row.write.id { before = try await net.user(id: id) }
      let after = try applying(row, to: before)
      guard after != before else { return Attempt() }
      let change = RecordChange(
        before: before, after: after?.withoutSecrets(unlessIn: before ?? .emptyObject))
      return Attempt(entry: JournalEntry(change, isUnconfirmed: true))
    } catch {
      return Attempt(error: error)
    }
  }

  private func send(_ row: BatchPlan.Row, _ intent: Attempt) async -> Attempt {
    guard intent.entry != nil else { return intent }
    var sent: RecordChange?
    do {
      try Task.checkCancellation()
      let apply = { try applying(row, to: $0) }
      let change = try await net.write(id: row.write.id, apply) { sent = $0 }
      let warning = change.after.flatMap { row.write.warning(about: layout.user($0)) }
      let isMade = !layout.isSame(change.before, change.after)
      return Attempt(
        entry: isMade ? JournalEntry(change) : nil, error: warning.map { ModelError(nil, $0) })
    } catch {
      let isInDoubt = (error as? ServiceError)?.kind.leavesWriteInDoubt ?? !(error is ModelError)
      return Attempt(
        entry: isInDoubt ? sent.map { JournalEntry($0, isUnconfirmed: true) } : nil, error: error)
    }
  }

  private func count(_ row: BatchPlan.Row, _ attempt: Attempt, in outcome: inout BatchOutcome) {
    if let message = attempt.error.map({ ModelError(caught: $0).message }) {
      outcome.counts.failed += 1
      outcome.failures.append(
        message.hasPrefix(row.subject) ? message : "\(row.subject): \(message)")
    } else if attempt.entry == nil {
      outcome.counts.unchanged += 1
    } else {
      outcome.counts.count(row.write)
    }
  }
}
