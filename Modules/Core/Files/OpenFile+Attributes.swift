import Foundation

extension OpenFile {
  /// Gives this file the owner, access list, extended attributes and permissions of another.
  func copyAttributes(of other: OpenFile) throws {
    let status = try other.status()
    // Only root may give a file away, but anyone may keep a group that they belong to.
    _ = fchown(descriptor, getuid() == 0 ? status.st_uid : getuid(), status.st_gid)
    try copyExtendedAttributes(of: other)
    try Self.check(fchmod(descriptor, status.st_mode & 0o7777))
  }
}

/// Swift's Glibc module leaves out `sys/xattr.h`, so the functions that this needs are found by name.
private func systemFunction<Function>(_ name: String) throws -> Function {
  guard let address = dlsym(dlopen(nil, RTLD_NOW), name) else {
    throw OpenFile.Failure(code: ENOSYS)
  }
  return unsafeBitCast(address, to: Function.self)
}

#if canImport(Darwin)
  extension OpenFile {
    private func copyExtendedAttributes(of other: OpenFile) throws {
      let copy: @convention(c) (Int32, Int32, OpaquePointer?, UInt32) -> Int32 = try systemFunction(
        "fcopyfile")
      let (accessList, attributes): (UInt32, UInt32) = (1 << 0, 1 << 2)
      if copy(other.descriptor, descriptor, nil, accessList | attributes) < 0, errno != ENOTSUP {
        throw Failure()
      }
    }
  }
#else
  private struct ExtendedAttributes {
    typealias Name = UnsafePointer<CChar>

    let list: @convention(c) (Int32, UnsafeMutableRawPointer, Int) -> Int
    let get: @convention(c) (Int32, Name, UnsafeMutableRawPointer, Int) -> Int
    let set: @convention(c) (Int32, Name, UnsafeRawPointer, Int, Int32) -> Int32
    let remove: @convention(c) (Int32, Name) -> Int32

    init() throws {
      (list, get) = try (systemFunction("flistxattr"), systemFunction("fgetxattr"))
      (set, remove) = try (systemFunction("fsetxattr"), systemFunction("fremovexattr"))
    }
  }

  extension OpenFile {
    /// On Linux the access list is one of them.
    private func copyExtendedAttributes(of other: OpenFile) throws {
      let system = try ExtendedAttributes()
      // A new file takes its folder's default list, which the old one may not have had.
      _ = system.remove(descriptor, "system.posix_acl_access")
      // The kernel's limit, for the names and for each value.
      let limit = 1 << 16
      var buffer = [UInt8](repeating: 0, count: limit)
      let length = system.list(other.descriptor, &buffer, limit)
      guard length >= 0 || errno == ENOTSUP || errno == ENOSYS else { throw Failure() }
      for bytes in Array(buffer.prefix(max(length, 0))).split(separator: 0) {
        let name = bytes.map { CChar(bitPattern: $0) } + [0]
        let size = system.get(other.descriptor, name, &buffer, limit)
        if size >= 0, system.set(descriptor, name, buffer, size, 0) == 0 { continue }
        // Those of a security module are its own to set.
        guard bytes.starts(with: "security.".utf8) else { throw Failure() }
      }
    }
  }
#endif
