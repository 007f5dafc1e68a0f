import Core
import Foundation
import Records
import Services

/// The latest 50 writes to one source, in a file that every run of the program shares.
///
/// Give the same journal to ``DirectoryMW``, which notes the writes, and to ``UndoMW``.
public struct UndoJournal: Sendable {
  private struct Contents: Codable {
    var version: Int = UndoJournal.version
    var writes: [JournalEntry] = []
    /// The highest number that a write has had as an id. It outlasts the write.
    var highestID: Int?
  }

  /// Version 2 added batches, and version 3 shelves. Each reads the earlier ones as they are.
  private static let version: Int = 3
  /// Past this many bytes of records, the oldest entries go, though never the last two.
  private static let sizeLimit: Int = 32 << 20
  private static let depth: Int = 50
  /// An entry with more bytes than this goes on a shelf.
  private static let stubThreshold: Int = 2 << 10
  /// Enough for a full journal and its replacement, since no shelf in use is written over.
  package static let shelfNumbers: Range<Int> = 0..<2 * (depth + 1)

  private let file: any FileService
  private let turn: any FileService
  /// A file for each large entry, so that a write reads none but its own. With nil they stay in `file`.
  package var shelf: (@Sendable (Int) throws -> any FileService)?
  /// What this run's entries are marked with.
  package var run: String = UUID().uuidString
  package var now: @Sendable () -> Date = { .now }
  /// Hears when a single write begins, and when its outcome has been noted.
  package var isWriting: @Sendable (Bool) -> Void = { _ in }

  /// Creates a journal that is kept in `file`. `turn` is another file, which stays empty: the runs
  /// take its lock in turn.
  public init(file: any FileService, turn: any FileService) {
    (self.file, self.turn) = (file, turn)
  }

  /// The entries, oldest first. A large one is only its stub.
  func read() async throws -> [JournalEntry] { try decode(await file.read(), from: file).writes }

  /// The whole entry that a stub stands for. Call it during a turn.
  func whole(_ entry: JournalEntry) async throws -> JournalEntry {
    guard let stub = entry.stub else { return entry }
    let file = try shelf?(stub.shelf)
    guard let file, let whole = try decode(await file.read(), from: file).writes.first else {
      throw ModelError(
        message: "The record of \(stub.summary) is missing from beside \(self.file.name).")
    }
    return whole
  }

  func highestID(layout: RecordLayout) async throws -> Int {
    let contents = try decode(await file.read(), from: file)
    return contents.highestID ?? Self.highestID(in: contents.writes, layout: layout)
  }

  /// Runs `work`, which writes to the source, while every other process waits. That makes the
  /// journal's order the source's.
  func takingTurn<Value>(_ work: () async throws -> Value) async throws -> Value {
    // It is made first, so that nothing is left that could fail once `work` is done.
    if try await turn.read() == nil { try await turn.update { $0 = Data() } }
    return try await turn.update { _ in try await work() }
  }

  /// Puts `entries` in place of the last `count`. Call it during a turn.
  func replaceLast(_ count: Int, with entries: [JournalEntry], layout: RecordLayout) async throws {
    var contents = try decode(await file.read(), from: file)
    let used = Set(contents.writes.compactMap(\.stub?.shelf))
    contents.version = Self.version
    contents.highestID = max(
      contents.highestID ?? Self.highestID(in: contents.writes, layout: layout),
      Self.highestID(in: entries, layout: layout))
    contents.writes = Self.trimmed(contents.writes.dropLast(count) + entries)
    var free = Self.shelfNumbers.filter { !used.contains($0) }[...]
    for (position, entry) in contents.writes.enumerated()
    where entry.stub == nil && entry.size > Self.stubThreshold {
      guard let shelf, let number = free.popFirst() else { break }
      try await save(Contents(writes: [entry]), to: shelf(number))
      let stub = JournalEntry.Stub(
        shelf: number, size: entry.size, summary: entry.summary(layout), parts: entry.parts(layout))
      contents.writes[position] = JournalEntry(
        isUnconfirmed: entry.isUnconfirmed, date: entry.date, run: entry.run, stub: stub)
    }
    try await save(contents, to: file)
    // A shelf that stays behind is written over when its number is next needed.
    for number in used.subtracting(contents.writes.compactMap(\.stub?.shelf)) {
      try? await shelf?(number).update { $0 = nil }
    }
  }

  private static func trimmed(_ entries: some BidirectionalCollection<JournalEntry>)
    -> [JournalEntry]
  {
    // A write that may yet be refused pushes out no other.
    let spare = entries.last?.isUnconfirmed == true ? 1 : 0
    var kept = Array(entries.suffix(depth + spare))
    var size = kept.dropLast(spare).reduce(0) { $0 + $1.size }
    while size > sizeLimit, kept.count > 2 + spare { size -= kept.removeFirst().size }
    return kept
  }

  private static func highestID(in entries: [JournalEntry], layout: RecordLayout) -> Int {
    entries.flatMap(\.writes).compactMap { ($0.after ?? $0.before).flatMap(layout.id) }
      .compactMap { Int($0) }.filter { $0 < .max / 2 }.max() ?? 0
  }

  private func save(_ contents: Contents, to file: any FileService) async throws {
    let data = try RawJSON(encoding: contents).data
    try await file.update { $0 = data }
  }

  private func decode(_ data: Data?, from file: any FileService) throws -> Contents {
    guard let data else { return Contents() }
    try data.refuseVersion(above: Self.version, from: file.name)
    do {
      return try data.decodeJSON(Contents.self, from: file.name)
    } catch is ServiceError {
      throw ModelError(message: "\(file.name) is damaged. Remove it to start a new undo journal.")
    }
  }
}
