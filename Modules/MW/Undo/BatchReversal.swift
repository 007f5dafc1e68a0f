import Core
import Records
import Services
import Store

/// The undoing of a batch. A record that has changed since is left, and the others are restored.
struct BatchReversal: Sendable {
  typealias Outcome = Reversal.Outcome

  let batch: JournalBatch
  let journal: UndoJournal
  let layout: RecordLayout

  func perform(on users: any UserService) async throws -> [Outcome] {
    if let atomic = users as? any AtomicUserService { return try await perform(atomically: atomic) }
    let needsList = batch.writes.contains { $0.after == nil || isUnnamedAdd($0) }
    let listed = needsList ? try await users.allRecords() : []
    let byKey = Dictionary(grouping: listed) { batch.key.map(layout.user($0).keyValue) }
    let byLabel = Dictionary(grouping: listed) { layout.user($0).label }
    let twinIDs = try await twinIDs(in: byLabel)
    return await batch.writes.mapAFewAtATime { write in
      var write = write
      if isUnnamedAdd(write) {
        // No user had this key before the batch, so one who has it and what was sent is its work.
        let found = batch.key.flatMap { byKey[layout.user(write.after ?? .null).keyValue($0)] }
        guard let id = found?.first.flatMap(layout.idSlot) else { return Outcome(write: write) }
        write.after?.set(id.value, at: id.path)
        write.isUnconfirmed = true
      }
      // An undo that was cut short may have brought this user back, perhaps under a new id.
      let restored = copies(ofDeletedBy: write, in: byLabel).first {
        !twinIDs.contains(layout.id(of: $0) ?? "")
      }
      if let restored { return Outcome(write: write, restored: restored) }
      return await reverse(write, on: users)
    }
  }

  /// The listed records that say the same as the one that a write deleted.
  private func copies(ofDeletedBy write: JournalEntry, in byLabel: [String: [RawJSON]]) -> [RawJSON]
  {
    guard write.after == nil, let deleted = write.before.map(layout.user), deleted.name != "" else {
      return []
    }
    return byLabel[deleted.label]?.filter { layout.isSame($0, write.before) } ?? []
  }

  /// The copies that were there before any undo, and so are other users. The first undo notes them.
  private func twinIDs(in byLabel: [String: [RawJSON]]) async throws -> Set<String> {
    guard batch.twinIDs == nil, batch.writes.contains(where: { $0.after == nil }) else {
      return Set(batch.twinIDs ?? [])
    }
    let ids = Set(
      batch.writes.flatMap { copies(ofDeletedBy: $0, in: byLabel) }.map { layout.id(of: $0) ?? "" })
    try await journal.update { if !$0.isEmpty { $0[$0.count - 1].batch?.twinIDs = ids.sorted() } }
    return ids
  }

  /// Whether it is an add whose id the source never told.
  private func isUnnamedAdd(_ write: JournalEntry) -> Bool {
    write.before == nil && (write.isUnconfirmed == true || write.after.flatMap(layout.id) == nil)
  }

  private func reverse(_ write: JournalEntry, on users: any UserService) async -> Outcome {
    do {
      // A server that chooses ids may have given this one to another user whom this undo restored.
      return try await Reversal(of: write, layout: layout).restore(in: users) { holder in
        batch.writes.contains { $0.after == nil && layout.isSame($0.before, holder) }
      }
    } catch {
      return Outcome(write: write, problem: ModelError(caught: error).message)
    }
  }

  private func perform(atomically users: any AtomicUserService) async throws -> [Outcome] {
    var outcomes = batch.writes.map { Outcome(write: $0) }
    let edits = batch.writes.enumerated().map { position, write in
      let reversal = Reversal(of: write, layout: layout)
      return RecordEdit(id: reversal.user.id, position: write.position) { current in
        do {
          let wasNeeded = try reversal.hasWork(given: current)
          let record = wasNeeded ? try reversal.restoring(current) : current
          outcomes[position] = Outcome(write: write, restored: record, wasNeeded: wasNeeded)
          return record
        } catch {
          outcomes[position].problem = ModelError(caught: error).message
          return current
        }
      }
    }
    _ = try await users.write(edits) { _ in }
    return outcomes
  }
}
