import Core
import Foundation
import Services

/// The latest writes to one source, oldest first, in a file that every run shares.
package struct UndoJournal: Sendable {
  private struct Label: Decodable { var version: Int }

  private struct Contents: Codable {
    var version: Int = UndoJournal.version
    var writes: [RecordChange] = []
  }

  private static let version: Int = 1
  private static let depth: Int = 50

  private let file: any FileService

  package init(file: any FileService) { self.file = file }

  /// Lets `change` edit the writes while every other process waits. It writes to the source
  /// meanwhile, so that the journal's order is the source's.
  func update(_ change: (inout [RecordChange]) async throws -> Void) async throws {
    // A missing file is locked by its folder, which `change` may need: a sign-in is kept there too.
    if try await file.read() == nil {
      try await file.update { $0 = try $0 ?? RawJSON(encoding: Contents()).data }
    }
    try await file.update { data in
      var writes = try data.map(decode) ?? []
      try await change(&writes)
      data = try RawJSON(encoding: Contents(writes: writes.suffix(Self.depth))).data
    }
  }

  private func decode(_ data: Data) throws -> [RecordChange] {
    do {
      let version = try data.decodeJSON(Label.self, from: file.name).version
      guard version <= Self.version else {
        throw ModelError(message: "\(file.name) has the newer version \(version). Update UserTool.")
      }
      return try data.decodeJSON(Contents.self, from: file.name).writes
    } catch is ServiceError {
      throw ModelError(message: "\(file.name) is damaged. Remove it to start a new undo journal.")
    }
  }
}
