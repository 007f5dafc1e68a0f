import Services

extension UndoJournal {
  /// A write to the source, which says what it is about to do.
  typealias Write = (_ willWrite: (RecordChange) async -> Void) async throws -> RecordChange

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
    var (wasAnnounced, isNoted) = (false, false)
    defer { if wasAnnounced { isWriting(false) } }
    let change: RecordChange
    do {
      change = try await write { intent in
        if !exchange(&wasAnnounced, with: true) { isWriting(true) }
        let entry = JournalEntry(intent, isUnconfirmed: true)
        if (try? await note(entry, replacingLast: isNoted)) != nil { isNoted = true }
      }
    } catch {
      if isNoted, (error as? ServiceError)?.kind.leavesWriteInDoubt == false {
        try? await update { _ = $0.popLast() }
      }
      throw error
    }
    do {
      try await note(JournalEntry(change), replacingLast: isNoted)
    } catch {
      if !isNoted { onLoss(error) }
    }
    return change
  }
}
