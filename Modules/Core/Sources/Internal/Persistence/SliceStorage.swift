#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Reads and writes a value in a storage, and turns each failure into a message for people.
struct SliceStorage<Value: Codable & Sendable>: Sendable {
  enum Reading {
    case nothing
    case current(Value)
    case migrated(Value)
    /// The bytes have been set aside, so they may be replaced.
    case damaged(ModelError)
    /// The bytes must stay as they are.
    case refused(ModelError)
  }

  let storage: Storage
  let migrations: [Migration]

  /// - Parameter defaults: The initial value. It supplies the fields that the saved one lacks.
  func read(defaults: Value? = nil) async -> Reading {
    do {
      guard let data = try await storage.load() else { return .nothing }
      do {
        return try decode(data, defaults: defaults)
      } catch {
        try await storage.setAside(data)
        let message =
          "The saved state is damaged: \(describeDecodingFailure(error)). It has been set aside, "
          + "and a new one is begun."
        return .damaged(ModelError(message: message, code: "damaged"))
      }
    } catch {
      let message = "The saved state cannot be read, so changes will not be saved: \(error)"
      return .refused(ModelError(message: message, code: "unreadable"))
    }
  }

  func write(_ value: Value) async throws(ModelError) {
    do {
      try await storage.save(SavedFile.encode(value, version: migrations.count))
    } catch {
      let message = "The state could not be saved; what was saved before is whole: \(error)"
      throw ModelError(message: message, code: "unsaved")
    }
  }

  private func decode(_ data: Data, defaults: Value?) throws -> Reading {
    let file: SavedFile?
    do {
      file = try JSONDecoder().decode(SavedFile.self, from: data)
    } catch  where !SavedValue.isEnvelope(data) {
      file = nil
    }
    do {
      try file?.refuseIfNewer(than: migrations)
    } catch {
      let message = "\(error) Until then, changes will not be saved."
      return .refused(ModelError(message: message, code: "newer"))
    }
    let saved = SavedValue(
      data: data, hasEnvelope: file != nil,
      defaults: defaults.flatMap { try? JSONEncoder.stable.encode($0) })
    let steps = migrations.dropFirst(Int(file?.version ?? 0))
    let value: Value = try steps.reduce(saved) { try $1.apply(to: $0) }.decode()
    return steps.isEmpty && file != nil ? .current(value) : .migrated(value)
  }
}
