import Core
import CoreFiles
import Foundation

extension Storage {
  /// Keeps persisted state in a file of at most 128 MB, and makes its folder if there is none.
  ///
  /// A save is atomic, synced and locked against other processes. A new file is for its owner
  /// alone. Damaged bytes of `notes.json` move to `notes.damaged.json` or, if that holds earlier
  /// ones, to `notes.damaged-2.json`, and so on. Other copies go to `notes.kept.json` likewise.
  ///
  /// With `lastSaveWins`, as for a cache, what another process has saved is replaced with no copy and
  /// no failure.
  public static func file(_ url: URL, lastSaveWins: Bool = false) -> Storage {
    var storage = Storage(
      load: { try LockingFile(url).read() },
      replace: { old, new in
        try await LockingFile(url).update { stored in
          guard stored == nil || stored == old else { return false }
          stored = new
          return true
        }
      },
      setAside: { data in
        try await url.keep(data, as: "damaged")
        try await LockingFile(url).update { if $0 == data { $0 = nil } }
      })
    storage.keep = { try await url.keep($0, as: "kept") }
    storage.lastSaveWins = lastSaveWins
    storage.keepAwake = { KeepAwake() }
    storage.name = url.standardizedFileURL.path
    return storage
  }
}

extension LockingFile {
  fileprivate init(_ url: URL) throws {
    guard url.isFileURL else {
      throw FileError("\(url) is not a file URL. Make it with URL(filePath:).")
    }
    self.init(path: url.path, createsFolder: true, sizeLimit: 128 << 20)
  }

  /// Writes the bytes unless the file holds others, and says whether it now holds them.
  fileprivate func keep(_ data: Data) async throws -> Bool {
    try await update { stored in
      if stored == nil { stored = data }
      return stored == data
    }
  }
}

extension URL {
  /// Writes the bytes beside this file, under the first name that holds no others.
  fileprivate func keep(_ data: Data, as kind: String) async throws {
    for number in 1... {
      var copy = deletingPathExtension().appendingPathExtension(
        number == 1 ? kind : "\(kind)-\(number)")
      if !pathExtension.isEmpty { copy.appendPathExtension(pathExtension) }
      if try await LockingFile(copy).keep(data) { return }
    }
  }
}
