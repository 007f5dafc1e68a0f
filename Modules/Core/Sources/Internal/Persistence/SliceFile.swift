import Foundation

/// The bytes of one slice. It replaces none that the state has not taken in, unless it has kept a
/// copy. It is Sendable because only the work in one `TaskQueue` uses it.
final class SliceFile<Slice: Codable & Sendable>: @unchecked Sendable {
  /// Tells the app that something was set aside.
  typealias Notify = (ModelError) -> Void

  let storage: Storage
  private let migrations: [Migration]
  /// The bytes that were last read or written.
  private var known: Data?
  /// The bytes of a save that threw, which may have been stored all the same.
  private var attempted: Data?
  /// Why the known bytes must be kept before they are replaced, if they must.
  private var reasonToKeep: ReasonToKeep?
  /// Set until the bytes that were read have been searched for keys that nothing reads.
  private var findUnread: (@Sendable () -> [String])?

  init(storage: Storage, migrations: [Migration]) {
    (self.storage, self.migrations) = (storage, migrations)
  }

  /// Nil if nothing is saved, or if the bytes were damaged and have been set aside.
  func read(initial: Slice, notify: Notify) async throws(ModelError) -> SavedFile.Opened<Slice>? {
    let data = try await failing(as: "unreadable") { try await storage.load() }
    var opened: SavedFile.Opened<Slice>?
    do {
      if let data { opened = try SavedFile.open(data, initial: initial, migrations: migrations) }
    } catch {
      guard error.code == "damaged", let data else { throw error }
      try await failing(as: "unreadable") { try await storage.setAside(data) }
      notify(
        ModelError(
          message: "\(error) It has been set aside, and a new one is begun.", code: "damaged"))
    }
    (known, reasonToKeep, findUnread) = (data, nil, opened?.findUnread)
    return opened
  }

  /// A value as a load would give it back, without what its type does not save.
  func asReloaded(_ value: Slice, initial: Slice) -> Slice {
    let data = try? SavedFile.encode(value, version: 0)
    return data.flatMap { try? SavedFile.open($0, initial: initial, migrations: []) }?.value
      ?? value
  }

  /// Takes note that the state did not get all that the known bytes hold.
  func mustKeep(_ reason: ReasonToKeep) { reasonToKeep = reason }

  func write(_ value: Slice, notify: Notify) async throws(ModelError) {
    let new = try await failing(as: "unsaved") {
      guard let find = findUnread else {
        return try SavedFile.encode(value, version: migrations.count)
      }
      async let search = find()
      let new = try SavedFile.encode(value, version: migrations.count)
      if case let unread = await search, !unread.isEmpty { mustKeep(.unread(unread)) }
      findUnread = nil
      return new
    }
    // A value may have changed only in what it does not save.
    if new == known, attempted == nil { return }
    for _ in 1...100 {
      if let known, let reason = reasonToKeep {
        try await failing(as: "unsaved") { try await (storage.keep ?? storage.setAside)(known) }
        notify(reason.error)
      }
      reasonToKeep = nil
      let earlier = exchange(&attempted, with: new)
      if try await failing(as: "unsaved", { try await storage.replace(known, new) }) {
        return (known, attempted) = (new, nil)
      }
      let found = try await failing(as: "unsaved") { try await storage.load() }
      try found.map(SavedFile.init)?.refuseIfNewer(than: migrations)
      known = found
      guard found != new, found != earlier, !storage.lastSaveWins else { continue }
      mustKeep(.otherWriter)
    }
    throw ModelError(
      message: "The state could not be saved, since another process keeps saving.", code: "unsaved")
  }

  private func failing<Result>(as code: String, _ work: () async throws -> Result)
    async throws(ModelError) -> Result
  {
    do {
      return try await work()
    } catch {
      let cause = ModelError(error)
      if cause.code == "shared" { throw cause }
      let event =
        code == "unsaved"
        ? "The state could not be saved; what was saved before is whole"
        : "The saved state cannot be read, and nothing is saved until it can"
      throw ModelError(message: "\(event): \(cause)", code: code)
    }
  }
}
