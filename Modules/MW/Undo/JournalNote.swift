/// The journal's last entry while its writes are under way. It is written before they are sent,
/// and again when the source has answered. Use it within one turn.
struct JournalNote {
  private let journal: UndoJournal
  private(set) var isWritten: Bool = false

  init(in journal: UndoJournal) { self.journal = journal }

  /// Puts `entry` in place of what this note said before. Nil takes the note out of the journal.
  mutating func write(_ entry: JournalEntry?) async throws {
    guard entry != nil || isWritten else { return }
    try await journal.update { writes in
      if isWritten { _ = writes.popLast() }
      guard var entry else { return }
      (entry.date, entry.run) = (journal.now(), journal.run)
      writes.append(entry)
    }
    isWritten = entry != nil
  }
}
