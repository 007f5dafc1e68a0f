import Core
import Services
import Store

/// The carrying out of a plan. Each write is in the journal before it is sent.
struct BatchRun: Sendable {
  let plan: BatchPlan
  let net: any UserService
  let journal: UndoJournal
  let layout: RecordLayout

  /// `progress` hears how many rows have been tried.
  func perform(progress: (Int) -> Void) async throws -> BatchOutcome {
    guard !plan.rows.isEmpty else { return BatchOutcome(counts: plan.counts) }
    return try await journal.takingTurn {
      let taken = try await keysTakenMeanwhile()
      guard let atomic = net as? any AtomicUserService else {
        return try await performInGroups(taken: taken, progress: progress)
      }
      return try await perform(on: atomic, taken: taken)
    }
  }

  /// What a row makes of its record, once `checked` has been held against what the plan showed.
  func applying(
    _ row: BatchPlan.Row, to record: RawJSON?, checking checked: RawJSON?, taken: Set<String>
  ) throws -> RawJSON? {
    if let checked {
      try plan.check(row, against: layout.user(checked))
      // A field that the list left out may be one that a condition is about.
      if let record, record != checked {
        try plan.checkMatch(of: row, against: layout.user(record))
      }
    } else if row.shown != nil || plan.keyValue(addedBy: row).map(taken.contains) == true {
      let event = row.shown == nil ? "added" : "deleted"
      throw ModelError(
        .conflict, "\(row.subject) has been \(event) since the plan was shown. Nothing was written."
      )
    }
    return try RecordWriter(layout: layout, catalog: plan.catalog).applying(row.write, to: record)
  }

  /// Makes the batch the journal's last entry or, with no writes, leaves it none.
  func note(_ writes: [JournalEntry], isNoted: inout Bool) async throws {
    if !writes.isEmpty {
      var entry = JournalEntry(RecordChange())
      entry.batch = JournalBatch(title: plan.title, key: plan.key, writes: writes)
      entry.isUnconfirmed = writes.allSatisfy { $0.isUnconfirmed == true } ? true : nil
      try await journal.note(entry, replacingLast: isNoted)
    } else if isNoted {
      try await journal.update { _ = $0.popLast() }
    }
    isNoted = !writes.isEmpty
  }

  private func perform(on source: any AtomicUserService, taken: Set<String>) async throws
    -> BatchOutcome
  {
    let edits = plan.rows.map { row in
      RecordEdit(id: row.write.id) { try applying(row, to: $0, checking: $0, taken: taken) }
    }
    var isNoted = false
    // If this throws after the note, the file may be either, so the note stays.
    let changes = try await source.write(edits) { changes in
      try await note(changes.map { JournalEntry($0, isUnconfirmed: true) }, isNoted: &isNoted)
    }
    // Undo can settle an unconfirmed write by itself.
    try? await note(changes.map { JournalEntry($0) }, isNoted: &isNoted)
    var counts = plan.counts
    let needless = plan.rows.count - changes.count
    (counts.changed, counts.unchanged) = (counts.changed - needless, counts.unchanged + needless)
    return BatchOutcome(counts: counts)
  }

  /// The keys of the plan's new users that someone has added since, as a second run would.
  private func keysTakenMeanwhile() async throws -> Set<String> {
    let wanted = Set(plan.rows.compactMap(plan.keyValue(addedBy:)))
    guard !wanted.isEmpty else { return [] }
    let listed = try await net.allRecords()
    return wanted.intersection(listed.map { plan.keyValue(of: layout.user($0)) })
  }
}
