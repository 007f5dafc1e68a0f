import Foundation

/// The place where a ``Persistence`` keeps its bytes: a file, a database row, user defaults.
public struct Storage: Sendable {
  /// It is a struct because optimized code crashes as it binds a task-local of a function type.
  package struct Hook: Sendable {
    let call: @Sendable () async -> Void

    package init(_ call: @escaping @Sendable () async -> Void) { self.call = call }
  }

  /// Called after each write. The explorer sets it, so that it can kill the app at that moment.
  package static let didWrite: TaskLocal<Hook?> = TaskLocal(wrappedValue: nil)

  let load: @Sendable () async throws -> Data?
  let replace: @Sendable (_ old: Data?, _ new: Data) async throws -> Bool
  let setAside: @Sendable (Data) async throws -> Void
  /// Sets aside bytes that are whole, if that differs from setting aside damaged ones.
  package var keep: (@Sendable (Data) async throws -> Void)?
  /// Whether another writer's save is simply replaced.
  package var lastSaveWins: Bool = false
  /// Set if other `Storage` values can stand for the same place, as they can for a file.
  package var name: String?
  /// Keeps the app from being suspended, until what it returns is released.
  package var keepAwake: (@Sendable () -> any Sendable)?

  /// Makes a storage that one process writes. One ``Persistence`` never calls these side by side.
  ///
  /// - Parameters:
  ///   - load: Returns the stored bytes, or nil if there are none. It is also called before each
  ///     save, to see that they are still the same.
  ///   - save: Replaces them. It must be atomic: if it throws, the old bytes are still whole.
  ///   - setAside: Keeps bytes somewhere else, since a save will replace them. They are damaged, or
  ///     hold something that the state has not taken in.
  public init(
    load: @escaping @Sendable () async throws -> Data?,
    save: @escaping @Sendable (Data) async throws -> Void,
    setAside: @escaping @Sendable (Data) async throws -> Void
  ) {
    let replace = { @Sendable (old: Data?, new: Data) async throws in
      if let found = try await load(), found != old { return false }
      try await save(new)
      return true
    }
    self.init(load: load, replace: replace, setAside: setAside)
  }

  /// Makes a storage that several processes may write.
  ///
  /// In one atomic step, `replace` stores `new` if there are no bytes or they are `old`, and says
  /// whether it did. The others are as in ``init(load:save:setAside:)``.
  public init(
    load: @escaping @Sendable () async throws -> Data?,
    replace: @escaping @Sendable (_ old: Data?, _ new: Data) async throws -> Bool,
    setAside: @escaping @Sendable (Data) async throws -> Void
  ) {
    self.load = load
    self.replace = { old, new in
      let isStored = try await replace(old, new)
      await Self.didWrite.get()?.call()
      return isStored
    }
    self.setAside = { data in
      try await setAside(data)
      await Self.didWrite.get()?.call()
    }
  }

  /// Makes an empty storage that is only in memory, for a test or a preview. Its copies share the bytes.
  public static func memory() -> Storage {
    let bytes = Locked<Data?>(nil)
    return Storage(
      load: { bytes.withLock { $0 } }, save: { data in bytes.withLock { $0 = data } },
      setAside: { _ in })
  }
}
