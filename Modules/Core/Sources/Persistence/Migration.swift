import Foundation

/// Turns the saved value of one version into that of the next.
///
/// JSON that the app saved by itself, before it adopted ``Persistence``, counts as version 0.
public struct Migration: Sendable {
  typealias Step = @Sendable (SavedFile, SavedDecoder.Findings) throws -> Data

  let migrate: Step

  /// Makes a step from the type that the old version saved, to the type that the new one saves.
  public init<Old: Decodable & SendableMetatype, New: Encodable & SendableMetatype>(
    _ migrate: @escaping @Sendable (Old) throws -> New
  ) {
    self.migrate = { try SavedFile.encode(migrate($0.decode($1)), version: 0) }
  }

  private init(step: @escaping Step) { migrate = step }

  /// Makes the first step for an app that used to save something other than JSON, such as a
  /// property list. `read` gets the stored bytes as they are.
  public static func fromBytes<New: Encodable & SendableMetatype>(
    _ read: @escaping @Sendable (Data) throws -> New
  ) -> Migration {
    Migration(step: { file, _ in try SavedFile.encode(read(file.data), version: 0) })
  }
}
