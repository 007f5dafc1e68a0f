import Core
import Records
import Services
import Store

/// The carrying out of a plan.
struct BatchRun: Sendable {
  let plan: BatchPlan
  let net: any UserService
  let journal: UndoJournal
  let layout: RecordLayout
  let audit: AuditLog?
  /// The keys of the plan's new users that someone has added since, as a second run would.
  var takenKeys: Set<String> = []

  mutating func perform(_ dispatcher: Dispatcher<BatchAction>) async throws -> BatchOutcome {
    guard !plan.rows.isEmpty else { return BatchOutcome(counts: plan.counts) }
    var path = WritePath(users: net, layout: layout, audit: audit) {
      try await dispatcher.sleep(for: $0)
    }
    path.audit?.purpose = plan.title
    path.progress = { dispatcher(.progressed($0)) }
    let receipts = try await journal.takingTurn {
      if plan.rows.contains(where: { plan.keyValue(addedBy: $0) != nil }) {
        let listed = try await net.allRecords().map(layout.user)
        takenKeys = plan.takenKeys(among: listed)
        path.knownIDs = Set(listed.compactMap(\.sourceID))
      }
      let orders = plan.rows.map { [self] row in
        Order(id: row.write.id, needsRecord: false) { try applying(row, to: $0) }
      }
      return try await path.perform(
        orders, in: journal, as: JournalBatch(title: plan.title, key: plan.key))
    }
    return outcome(of: receipts)
  }

  /// A row that was stored in part counts twice: for what it did, and as failed.
  private func outcome(of receipts: [Receipt]) -> BatchOutcome {
    var outcome = BatchOutcome(counts: BatchCounts(unchanged: plan.unchanged))
    var remarks: [String] = []
    for (row, receipt) in zip(plan.rows, receipts) {
      // A server may choose a new user's id, unless the next import is to find them by it.
      let report = Report(receipt, layout: layout) {
        net.listsWholeRecords
          ? nil : row.write.warning(about: layout.user($0), countsID: plan.key == "id")
      }
      if receipt.fate == .made { outcome.counts.count(row.write) }
      if let remark = report.remark { remarks.append("\(row.subject): \(remark)") }
      if let message = report.problem?.message {
        outcome.counts.failed += 1
        outcome.failures.append(
          message.hasPrefix(row.subject) ? message : "\(row.subject): \(message)")
      } else if receipt.fate != .made {
        outcome.counts.unchanged += 1
      }
    }
    let untried = plan.rows.count - receipts.count
    if untried > 0 { outcome.failures.append("The last \(untried) rows were not tried.") }
    outcome.counts.failed += untried
    outcome.remarks = remarks.isEmpty ? nil : remarks
    return outcome
  }

  /// What a row makes of its record. Throws if that is not the record that the plan showed.
  private func applying(_ row: BatchPlan.Row, to record: RawJSON?) throws -> RawJSON? {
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

  /// A server's list may hold less of each record than the record's own address gives.
  private func listedPart(of record: RawJSON) -> RawJSON {
    let keys = Set(plan.catalog.fields.values.compactMap(\.path.first))
    return RawJSON(members: record.members.filter { keys.contains($0.key) })
  }
}
