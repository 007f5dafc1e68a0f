import Records
import Services

extension UndoJournal {
  /// A write to the source, which says what it is about to do.
  typealias Write = (_ willWrite: @escaping (RecordChange) async -> Void) async throws ->
    RecordChange

  /// Notes a write before it is made, so that it is known however the process ends. The note is
  /// completed when the source confirms the write, and removed when the source refuses it.
  ///
  /// A journal that fails neither stops the write nor makes it look failed: `onLoss` is told.
  func noting(_ write: Write, onLoss: (any Error) -> Void) async throws -> RecordChange {
    var wasTried = false
    do {
      return try await takingTurn {
        wasTried = true
        return try await notingInTurn(write, onLoss: onLoss)
      }
    } catch  where !wasTried && !(error is CancellationError) {
      let change = try await write { _ in }
      onLoss(error)
      return change
    }
  }

  private func notingInTurn(_ write: Write, onLoss: (any Error) -> Void) async throws
    -> RecordChange
  {
    var note = JournalNote(in: self)
    var wasAnnounced = false
    defer { if wasAnnounced { isWriting(false) } }
    do {
      let change = try await write { intent in
        wasAnnounced = true
        isWriting(true)
        try? await note.write(JournalEntry(intent, isUnconfirmed: true))
      }
      do {
        try await note.write(JournalEntry(change))
      } catch {
        if !note.isWritten { onLoss(error) }
      }
      return change
    } catch let error as ServiceError where !error.kind.leavesWriteInDoubt {
      try? await note.write(nil)
      throw error
    }
  }
}
