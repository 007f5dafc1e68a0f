import Core
import Services
import Store

/// The undoing of a batch. A record that has changed since is left, and the others are restored.
struct BatchReversal: Sendable {
  /// What came of one write.
  struct Part {
    let write: JournalEntry
    var restored: RawJSON?
    var wasNeeded: Bool = false
    var problem: String?
  }

  let batch: JournalBatch
  let layout: RecordLayout

  var subject: String {
    var counts = BatchCounts()
    counts.added = batch.writes.count { $0.before == nil }
    counts.deleted = batch.writes.count { $0.after == nil }
    counts.changed = batch.writes.count - counts.added - counts.deleted
    let isInDoubt = batch.writes.contains { $0.isUnconfirmed == true }
    return "\(batch.title) (\(isInDoubt ? "up to " : "")\(counts.summary))"
  }

  func result(_ message: String, count: Int) -> UndoResult {
    let record = batch.writes.first.flatMap { $0.before ?? $0.after }
    var result = UndoResult(user: layout.user(record ?? .null), message: message)
    result.count = count
    return result
  }

  func perform(on users: any UserService) async throws -> [Part] {
    if let atomic = users as? any AtomicUserService { return try await perform(atomically: atomic) }
    let needsList = batch.writes.contains { $0.after == nil || isUnnamedAdd($0) }
    let listed = needsList ? try await users.allRecords() : []
    let byKey = Dictionary(grouping: listed) { batch.key.map(layout.user($0).keyValue) }
    let byLabel = Dictionary(grouping: listed) { layout.user($0).label }
    return await batch.writes.mapAFewAtATime { write in
      var (write, user) = (write, Reversal(of: write, layout: layout).user)
      if isUnnamedAdd(write) {
        // No user had this key before the batch, so one who has it and what was sent is its work.
        let found = batch.key.flatMap { byKey[user.keyValue($0)] } ?? []
        guard let id = found.first.flatMap(layout.idSlot) else { return Part(write: write) }
        _ = write.after?.set(id.value, at: id.path[...])
        write.isUnconfirmed = true
      } else if write.after == nil, user.name != "",
        let twin = byLabel[user.label]?.first(where: { layout.isSame($0, write.before) })
      {
        // An undo that was cut short has brought this user back, perhaps under a new id.
        return Part(write: write, restored: twin)
      }
      return await reverse(write, on: users)
    }
  }

  /// Whether it is an add whose id the source never told.
  private func isUnnamedAdd(_ write: JournalEntry) -> Bool {
    write.before == nil && (write.isUnconfirmed == true || write.after.flatMap(layout.id) == nil)
  }

  private func reverse(_ write: JournalEntry, on users: any UserService) async -> Part {
    do {
      let reversal = Reversal(of: write, layout: layout, isPart: true)
      // A server that chooses ids may have given this one to another user whom this undo restored.
      let (record, wasNeeded) = try await reversal.restore(in: users) { holder in
        batch.writes.contains { $0.after == nil && layout.isSame($0.before, holder) }
      }
      return Part(write: write, restored: record, wasNeeded: wasNeeded)
    } catch {
      return Part(write: write, problem: ModelError(caught: error).message)
    }
  }

  private func perform(atomically users: any AtomicUserService) async throws -> [Part] {
    var parts = batch.writes.map { Part(write: $0) }
    let edits = batch.writes.enumerated().map { position, write in
      let reversal = Reversal(of: write, layout: layout, isPart: true)
      return RecordEdit(id: reversal.user.id, position: write.position) { current in
        do {
          let wasNeeded = try reversal.hasWork(given: current)
          let record = wasNeeded ? try reversal.restoring(current) : current
          parts[position] = Part(write: write, restored: record, wasNeeded: wasNeeded)
          return record
        } catch {
          parts[position].problem = ModelError(caught: error).message
          return current
        }
      }
    }
    _ = try await users.write(edits) { _ in }
    return parts
  }
}
