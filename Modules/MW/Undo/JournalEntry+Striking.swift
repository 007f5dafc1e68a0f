import Records
import Services

extension [JournalEntry] {
  /// Removes the entry that was undone. Those of a batch's writes that could not be reversed stay,
  /// for another try.
  mutating func strikeLast(after outcomes: [Reversal.Outcome], layout: RecordLayout) {
    guard var last = popLast() else { return }
    expect(outcomes.filter { $0.problem == nil }, layout: layout)
    last.batch?.writes = outcomes.filter { $0.problem != nil }.map(\.write)
    if last.batch?.writes.isEmpty == false { append(last) }
  }

  /// A server may give a restored record a new id or time stamp. The write before must expect
  /// that, and when it is undone hands it on in the same way.
  private mutating func expect(_ undone: [Reversal.Outcome], layout: RecordLayout) {
    var changes: [String: Reversal.Outcome] = [:]
    for outcome in undone
    where outcome.write.isUnconfirmed == nil && outcome.write.before != outcome.restored {
      if let id = outcome.write.before.flatMap(layout.id) { changes[id] = outcome }
    }
    func follow(_ write: inout JournalEntry) {
      guard !changes.isEmpty, let id = write.after.flatMap(layout.id),
        let later = changes.removeValue(forKey: id), layout.isSame(write.after, later.write.before)
      else { return }
      write.after = later.restored
    }
    for position in indices.reversed() {
      follow(&self[position])
      guard var batch = self[position].batch.take() else { continue }
      for part in batch.writes.indices { follow(&batch.writes[part]) }
      self[position].batch = batch
    }
  }
}
