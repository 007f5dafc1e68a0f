import Foundation

/// A file whose updates are atomic, synced and locked against other processes.
///
/// An update follows a symbolic link, and keeps the file's permissions, access list and extended
/// attributes. A new file, and any folder made for it, is for its owner alone.
package struct LockingFile: Sendable {
  private let name: String
  private let createsFolder: Bool
  private let sizeLimit: Int

  /// Names a file, which need not exist. With `createsFolder`, neither need its folder.
  package init(path: String, createsFolder: Bool, sizeLimit: Int) {
    name = path
    self.createsFolder = createsFolder
    self.sizeLimit = sizeLimit
  }

  /// The bytes, or nil if there is no file.
  package func read() throws -> Data? {
    try OpenFile.explaining("read", name) {
      guard let file = try OpenFile(existing: name) else { return nil }
      // The size refuses a large file at once; the bounded read covers pipes, which have none.
      if try file.status().st_size <= sizeLimit {
        let data = try file.read(upTo: sizeLimit + 1)
        if data.count <= sizeLimit { return data }
      }
      throw tooLarge
    }
  }

  /// Edits the bytes while it holds the lock. Nil stands for no file.
  package func update<Value>(_ change: (inout Data?) async throws -> Value) async throws -> Value {
    let (target, awake) = (target, KeepAwake())
    defer { withExtendedLifetime(awake) {} }
    let (lock, isStandIn) = try await lock(target)
    defer {
      if isStandIn { unlink(sidePath(of: target, "lock")) }
      withExtendedLifetime(lock) {}
    }
    unlink(sidePath(of: target, "draft"))
    let old = try read()
    var new = old
    let value = try await change(&new)
    guard new?.count ?? 0 <= sizeLimit else { throw tooLarge }
    if new != old {
      try OpenFile.explaining("write", name) {
        try replace(target, with: new, like: isStandIn ? nil : lock)
      }
    }
    return value
  }

  private var tooLarge: FileError {
    FileError("\(name) is larger than the limit of \(sizeLimit >> 20) MB.")
  }

  /// Where the name leads. Foundation resolves no link whose target is missing, so those are
  /// followed here. A loop is left for the system to report.
  private var target: URL {
    var target = URL(fileURLWithPath: name).resolvingSymlinksInPath()
    for _ in 0..<40 {
      guard let next = try? FileManager.default.destinationOfSymbolicLink(atPath: target.path)
      else { break }
      let folder = target.deletingLastPathComponent().resolvingSymlinksInPath()
      target = URL(fileURLWithPath: next, relativeTo: folder).absoluteURL
    }
    return target
  }

  /// Locks the file itself or, while there is none, a stand-in beside it. Either is open for writing,
  /// as a lock on NFS needs. The lock ends with the process.
  private func lock(_ target: URL) async throws -> (file: OpenFile, isStandIn: Bool) {
    let folder = target.deletingLastPathComponent().path
    if createsFolder {
      // A failure shows below, with its cause, when the stand-in cannot be made.
      try? FileManager.default.createDirectory(
        atPath: folder, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
    }
    let deadline = ContinuousClock.now + .seconds(60)
    while .now < deadline {
      if let lock = try OpenFile.explaining("write", name, { try tryLock(target) }) { return lock }
      try await Task.sleep(for: .milliseconds(.random(in: 1...10)))
    }
    throw FileError("Cannot write \(name): another process keeps it locked.", isTimeout: true)
  }

  private func tryLock(_ target: URL) throws -> (file: OpenFile, isStandIn: Bool)? {
    let isMissing = { access(target.path, F_OK) != 0 && errno == ENOENT }
    let isStandIn = isMissing()
    let path = isStandIn ? sidePath(of: target, "lock") : target.path
    let file: OpenFile
    do {
      file = try OpenFile(path, flags: isStandIn ? O_RDWR | O_CREAT | O_NOFOLLOW : O_RDWR)
    } catch let failure as OpenFile.Failure
      where !isStandIn && [ENOENT, EACCES].contains(failure.code)
    {
      guard failure.code == ENOENT else { throw readOnly }
      return nil
    }
    // The last holder may have made, replaced or removed the file since it was opened here.
    guard try file.tryLock(), try file.isAt(path) else { return nil }
    guard isStandIn, !isMissing() else { return (file, isStandIn) }
    unlink(path)
    return nil
  }

  private var readOnly: FileError {
    FileError("Cannot write \(name): it is read-only. Change its permissions.")
  }

  private func replace(_ target: URL, with data: Data?, like old: OpenFile?) throws {
    if let mode = try old?.status().st_mode {
      // Root may open any file, and renaming would get round its permissions.
      guard mode & 0o222 != 0 else { throw readOnly }
      guard mode & S_IFMT == S_IFREG else {
        throw FileError("Cannot write \(name): it is not a regular file.")
      }
    }
    let folder = target.deletingLastPathComponent().path
    let draft = sidePath(of: target, "draft")
    if let data {
      let file = try OpenFile(draft, flags: O_WRONLY | O_CREAT | O_EXCL)
      do {
        try file.write(data)
        if let old { try file.copyAttributes(of: old) }
        try file.sync()
        try OpenFile.check(rename(draft, target.path))
      } catch {
        // Only on failure: after the rename, this name may be the next writer's.
        unlink(draft)
        throw error
      }
    } else {
      try OpenFile.check(unlink(target.path))
    }
    try OpenFile(folder).sync()
  }

  /// The names are fixed, so that what a killed process left is taken over by the next.
  private func sidePath(of target: URL, _ ending: String) -> String {
    "\(target.deletingLastPathComponent().path)/.\(target.lastPathComponent).\(ending)"
  }
}
