import Foundation

/// A file descriptor that closes, and so unlocks, when it is released.
package final class OpenFile: Sendable {
  /// A failed system call.
  package struct Failure: Error, CustomStringConvertible {
    package let code: Int32
    package var description: String { String(cString: strerror(code)).lowercased() }

    package init(code: Int32 = errno) { self.code = code }
  }

  private let handle: FileHandle
  var descriptor: Int32 { handle.fileDescriptor }

  package init(_ path: String, flags: Int32 = O_RDONLY) throws {
    let descriptor = try Self.check(open(path, flags | O_CLOEXEC, 0o600))
    handle = FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
  }

  /// Opens a file for reading, or gives nil if there is none.
  package convenience init?(existing path: String) throws {
    guard access(path, F_OK) == 0 || errno != ENOENT else { return nil }
    try self.init(path)
  }

  /// Passes on a system call's result, or throws its error.
  @discardableResult
  static func check(_ result: Int32) throws -> Int32 {
    guard result >= 0 else { throw Failure() }
    return result
  }

  /// Runs `work`, and words a failed system call as "Cannot VERB PATH: cause."
  package static func explaining<Value>(
    _ verb: String, _ path: String, _ work: () throws -> Value
  ) throws -> Value {
    do {
      return try work()
    } catch let error as Failure {
      throw FileError("Cannot \(verb) \(path): \(error).")
    }
  }

  package func status() throws -> stat {
    var status = stat()
    try Self.check(fstat(descriptor, &status))
    return status
  }

  /// Takes the exclusive lock, unless another holds it.
  package func tryLock() throws -> Bool {
    if flock(descriptor, LOCK_EX | LOCK_NB) == 0 { return true }
    guard errno == EWOULDBLOCK else { throw Failure() }
    return false
  }

  /// Whether a path still leads to this file.
  func isAt(_ path: String) throws -> Bool {
    var named = stat()
    return try stat(path, &named) == 0 && named.st_ino == status().st_ino
  }

  package func makeEmptyAndPrivate() throws {
    try Self.check(fchmod(descriptor, 0o600))
    try Self.check(ftruncate(descriptor, 0))
  }

  package func read(upTo count: Int) throws -> Data {
    guard try status().st_mode & S_IFMT != S_IFDIR else { throw Failure(code: EISDIR) }
    return try Self.translating { try handle.read(upToCount: count) ?? Data() }
  }

  package func write(_ data: Data) throws {
    try Self.translating { try handle.write(contentsOf: data) }
  }

  func sync() throws {
    #if canImport(Darwin)
      // There `fsync` lets the drive put the rename before the data. Some volumes have nothing more.
      if fcntl(descriptor, F_FULLFSYNC) == 0 { return }
    #endif
    try Self.check(fsync(descriptor))
  }

  /// Runs a FileHandle call, and throws the system's own error in place of Foundation's.
  package static func translating<Value>(_ call: () throws -> Value) throws -> Value {
    do {
      return try call()
    } catch {
      let cause = (error as NSError).userInfo[NSUnderlyingErrorKey] as? NSError
      throw Failure(code: cause.map { Int32($0.code) } ?? EIO)
    }
  }
}
