import Core
import Foundation
import Services

/// The latest 50 writes to one source, in a file that every run of the program shares.
///
/// Give the same journal to ``DirectoryMW``, which notes the writes, and to ``UndoMW``.
public struct UndoJournal: Sendable {
  private struct Contents: Codable {
    var version: Int = format.version
    var writes: [JournalEntry] = []
  }

  /// Version 2 added batches, and reads version 1 as it is.
  private static let format: FileFormat = FileFormat(version: 2)
  /// Past this many bytes of records, the oldest entries go, though never the last two.
  private static let sizeLimit: Int = 32 << 20
  private static let depth: Int = 50

  private let file: any FileService
  private let turn: any FileService
  /// What this run's entries are marked with.
  package var run: String = UUID().uuidString
  package var now: @Sendable () -> Date = { .now }
  /// Hears when a write is about to be sent, and when its outcome has been noted.
  package var isWriting: @Sendable (Bool) -> Void = { _ in }

  /// Creates a journal that is kept in `file`. `turn` is another file, which stays empty: the runs
  /// take its lock in turn.
  public init(file: any FileService, turn: any FileService) {
    (self.file, self.turn) = (file, turn)
  }

  func read() async throws -> [JournalEntry] { try await file.read().map(decode) ?? [] }

  /// Runs `work`, which writes to the source, while every other process waits. That makes the
  /// journal's order the source's.
  func takingTurn<Value>(_ work: () async throws -> Value) async throws -> Value {
    // A missing file is locked by its folder, which `work` needs.
    if try await turn.read() == nil { try await turn.update { $0 = Data() } }
    return try await turn.update { _ in try await work() }
  }

  /// Lets `change` edit the writes. Call it during a turn.
  func update(_ change: (inout [JournalEntry]) -> Void) async throws {
    try await file.update { data in
      var writes = try data.map(decode) ?? []
      change(&writes)
      // A write that may yet be refused pushes out no other.
      let depth = Self.depth + (writes.last?.isUnconfirmed == true ? 1 : 0)
      writes = writes.suffix(depth)
      var size = writes.reduce(0) { $0 + $1.size }
      while size > Self.sizeLimit, writes.count > 2 { size -= writes.removeFirst().size }
      data = try RawJSON(encoding: Contents(writes: writes)).data
    }
  }

  private func decode(_ data: Data) throws -> [JournalEntry] {
    try Self.format.refuseIfNewer(data, name: file.name)
    do {
      return try data.decodeJSON(Contents.self, from: file.name).writes
    } catch is ServiceError {
      throw ModelError(message: "\(file.name) is damaged. Remove it to start a new undo journal.")
    }
  }
}
