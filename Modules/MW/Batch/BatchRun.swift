import Core
import Records
import Services
import Store

/// The carrying out of a plan. Each write is in the journal before it is sent.
struct BatchRun: Sendable {
  let plan: BatchPlan
  let net: any UserService
  let journal: UndoJournal
  let layout: RecordLayout
  /// The keys of the plan's new users that someone has added since, as a second run would.
  var takenKeys: Set<String> = []

  /// `progress` hears how many rows have been tried.
  mutating func perform(progress: (Int) -> Void) async throws -> BatchOutcome {
    guard !plan.rows.isEmpty else { return BatchOutcome(counts: plan.counts) }
    return try await journal.takingTurn {
      let newKeys = Set(plan.rows.compactMap(plan.keyValue(addedBy:)))
      let listed = newKeys.isEmpty ? [] : try await net.allRecords()
      takenKeys = newKeys.intersection(listed.map { plan.keyValue(of: layout.user($0)) })
      if let source = net as? any AtomicUserService { return try await performAsOne(on: source) }
      return try await performInGroups(progress: progress)
    }
  }

  /// What a row makes of its record. Throws if that is not the record that the plan showed.
  func applying(_ row: BatchPlan.Row, to record: RawJSON?) throws -> RawJSON? {
    if let record {
      let user = layout.user(record)
      let listed = net.listsWholeRecords ? user : layout.user(listedPart(of: record))
      try plan.check(row, against: user, asListed: listed)
    } else if row.shown != nil || plan.keyValue(addedBy: row).map(takenKeys.contains) == true {
      let event = row.shown == nil ? "added" : "deleted"
      throw ModelError(
        .conflict, "\(row.subject) has been \(event) since the plan was shown. Nothing was written."
      )
    }
    return try RecordWriter(layout: layout, catalog: plan.catalog).applying(row.write, to: record)
  }

  /// What the journal should say of the batch, which with no writes is nothing.
  func entry(for writes: [JournalEntry]) -> JournalEntry? {
    guard !writes.isEmpty else { return nil }
    var entry = JournalEntry(RecordChange())
    entry.batch = JournalBatch(title: plan.title, key: plan.key, writes: writes)
    entry.isUnconfirmed = writes.allSatisfy { $0.isUnconfirmed == true } ? true : nil
    return entry
  }

  private func performAsOne(on source: any AtomicUserService) async throws -> BatchOutcome {
    let edits = plan.rows.map { row in RecordEdit(id: row.write.id) { try applying(row, to: $0) } }
    var note = JournalNote(in: journal)
    // If this throws after the note, the file may be either, so the note stays.
    let changes = try await source.write(edits) { changes in
      try await note.write(entry(for: changes.map { JournalEntry($0, isUnconfirmed: true) }))
    }
    // Undo can settle an unconfirmed write by itself.
    try? await note.write(entry(for: changes.map { JournalEntry($0) }))
    var counts = plan.counts
    let needless = plan.rows.count - changes.count
    (counts.changed, counts.unchanged) = (counts.changed - needless, counts.unchanged + needless)
    return BatchOutcome(counts: counts)
  }

  /// A server's list may hold less of each record than the record's own address gives.
  private func listedPart(of record: RawJSON) -> RawJSON {
    let keys = Set(plan.catalog.fields.values.compactMap(\.path.first))
    return RawJSON(members: record.members.filter { keys.contains($0.key) })
  }
}
