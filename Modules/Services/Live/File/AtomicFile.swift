import CoreFiles
import Foundation
import Services

/// A file of at most 128 MB whose updates are atomic, synced and locked against other processes.
///
/// An update follows a symbolic link, and keeps the file's permissions, access list and extended
/// attributes. A new file, and any folder made for it, is for its owner alone.
public struct AtomicFile: FileService {
  /// The path, as it was given.
  public let name: String
  private let file: LockingFile

  /// Names a file, which need not exist. With `createsFolder`, neither need its folder.
  public init(path: String, createsFolder: Bool = false) {
    name = path
    file = LockingFile(path: path, createsFolder: createsFolder, sizeLimit: SizeLimit.bytes)
  }

  public func read() async throws -> Data? {
    do { return try file.read() } catch let error as FileError { throw ServiceError(error) }
  }

  public func update<Value>(_ change: (inout Data?) async throws -> Value) async throws -> Value {
    do {
      return try await file.update(change)
    } catch let error as FileError {
      throw ServiceError(error)
    }
  }
}
