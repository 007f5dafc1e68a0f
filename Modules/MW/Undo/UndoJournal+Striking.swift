import Records
import Services

extension UndoJournal {
  /// Removes the last entry, which has been undone, or leaves `rest` of it for another try.
  ///
  /// A server may give a restored record a new id or time stamp. The write before must expect
  /// that, and when it is undone hands it on in the same way.
  func strikeLast(
    leaving rest: JournalEntry?, undone: [(write: JournalEntry, receipt: Receipt)],
    layout: RecordLayout
  ) async throws {
    var moved: [String: (write: JournalEntry, receipt: Receipt)] = [:]
    for (write, receipt) in undone where write.before != receipt.held {
      if let id = write.before.flatMap(layout.id) { moved[id] = (write, receipt) }
    }
    func follow(_ write: inout JournalEntry) {
      guard let id = write.after.flatMap(layout.id),
        let (later, receipt) = moved.removeValue(forKey: id),
        let slot = receipt.held.flatMap(layout.idSlot)
      else { return }
      // What someone else has changed meanwhile is not this write's to take back.
      if layout.isSame(write.after, later.before), layout.isSame(receipt.before, later.after) {
        write.after = receipt.held
      } else {
        write.after?.set(slot.value, at: slot.path)
      }
    }
    var (tail, count) = (rest.map { [$0] } ?? [], 1)
    for entry in moved.isEmpty ? [] : try await read().dropLast().reversed() where !moved.isEmpty {
      let before = moved.count
      var whole = (try? await whole(entry)) ?? entry
      follow(&whole)
      if var batch = whole.batch.take() {
        for part in batch.writes.indices { follow(&batch.writes[part]) }
        whole.batch = batch
      }
      tail.insert(moved.count < before ? whole : entry, at: 0)
      count += 1
    }
    try await replaceLast(count, with: tail, layout: layout)
  }
}
