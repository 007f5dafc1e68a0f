import Records
import Services

extension WritePath {
  /// Makes writes that one undo reverses. Call it during a turn of the journal.
  ///
  /// - Parameters:
  ///   - batch: The title and key, with no writes yet. Nil for a single write.
  ///   - onLoss: Hears if the journal took the note of the writes, but not what came of them.
  func perform(
    _ orders: [Order], in journal: UndoJournal, as batch: JournalBatch? = nil,
    onLoss: (any Error) -> Void = { _ in }
  ) async throws -> [Receipt] {
    var (path, isNoted) = (self, false)
    func note(_ receipts: [Receipt]) async throws {
      let writes = receipts.compactMap(self.entry)
      guard !writes.isEmpty || isNoted else { return }
      var entry = writes.first
      if var batch, entry != nil {
        batch.writes = writes
        entry = JournalEntry(batch: batch)
        entry?.isUnconfirmed = writes.allSatisfy { $0.isUnconfirmed == true } ? true : nil
      }
      entry?.date = journal.now()
      entry?.run = journal.run
      try await journal.replaceLast(isNoted ? 1 : 0, with: entry.map { [$0] } ?? [], layout: layout)
      isNoted = entry != nil
    }
    if users.listsWholeRecords, orders.contains(where: { $0.id == nil }) {
      path.highestID = try await journal.highestID(layout: layout)
    }
    let receipts = try await path.perform(orders) { receipts in
      do {
        try await note(receipts)
      } catch  where !isNoted && !(error is CancellationError) {
        throw ServiceError(.failed, "Nothing was written, since undo could not note it. \(error)")
      }
    }
    do { try await note(receipts) } catch { onLoss(error) }
    return receipts
  }

  /// What undo must know of a write. Nil if it changed nothing.
  private func entry(for receipt: Receipt) -> JournalEntry? {
    guard receipt.mayHaveChanged else { return nil }
    var entry = JournalEntry(
      before: receipt.before, after: receipt.held, position: receipt.position)
    entry.isUnconfirmed = receipt.fate == .inDoubt ? true : nil
    // A file holds just what it is sent.
    guard !users.listsWholeRecords else { return entry }
    if receipt.fate == .inDoubt {
      entry.isAccepted = receipt.isAccepted ? true : nil
      entry.after = receipt.sent?.withoutSecrets(unlessIn: receipt.before)
      if receipt.before == nil, let id = receipt.held.flatMap(layout.idSlot) {
        entry.after?.set(id.value, at: id.path)
      }
    }
    entry.isSoftDelete = receipt.isSoftDelete ? true : nil
    entry.fields = receipt.sent.map { layout.paths(differing: receipt.before ?? .emptyObject, $0) }
    return entry
  }
}
