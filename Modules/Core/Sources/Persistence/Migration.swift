#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Turns the saved value of one version into that of the next.
public struct Migration: Sendable {
  let apply: @Sendable (Data) throws -> Data

  /// Makes a step from the type that the old version saved, to the type that the new one saves.
  public init<Old: Decodable & SendableMetatype, New: Encodable & SendableMetatype>(
    _ migrate: @escaping @Sendable (Old) throws -> New
  ) {
    apply = { try SavedFile.encode(migrate(SavedFile.value(in: $0)), version: 0) }
  }
}
