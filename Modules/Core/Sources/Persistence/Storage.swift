#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The place where a ``Persistence`` keeps its bytes: a file, a database row, user defaults.
public struct Storage: Sendable {
  let load: @Sendable () async throws -> Data?
  let save: @Sendable (Data) async throws -> Void
  let setAside: @Sendable (Data) async throws -> Void

  /// Makes a storage. One ``Persistence`` never calls these side by side.
  ///
  /// - Parameters:
  ///   - load: Returns the stored bytes, or nil if nothing has been stored yet.
  ///   - save: Replaces them. It must be atomic: if it throws, the old bytes are still whole.
  ///   - setAside: Keeps damaged bytes somewhere else, since the next save will replace them.
  public init(
    load: @escaping @Sendable () async throws -> Data?,
    save: @escaping @Sendable (Data) async throws -> Void,
    setAside: @escaping @Sendable (Data) async throws -> Void
  ) {
    self.load = load
    self.save = save
    self.setAside = setAside
  }
}
