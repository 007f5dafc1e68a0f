import Foundation
import LiveServices
import Services
import TestSupport
import Testing

struct AtomicFileTests {
  let folder: TemporaryFolder
  let manager = FileManager.default

  init() throws { folder = try TemporaryFolder() }

  private func permissions(_ path: String) throws -> Int? {
    try manager.attributesOfItem(atPath: path)[.posixPermissions] as? Int
  }

  @Test func overlappingUpdatesLoseNothingAndLeaveNothing() async throws {
    let file = AtomicFile(path: "\(folder.path)/count")
    try folder.write(".count.draft", "left by a killed process")
    try await withThrowingTaskGroup { group in
      for _ in 0..<40 { group.addTask { try await file.update { $0 = ($0 ?? Data()) + [1] } } }
      try await group.waitForAll()
    }
    #expect(try await file.read()?.count == 40)
    #expect(try folder.names() == ["count"])
  }

  @Test func anUpdateFollowsALinkAndKeepsPermissions() async throws {
    let (path, link) = (try folder.write("real", "old"), "\(folder.path)/link")
    try manager.setAttributes([.posixPermissions: 0o664], ofItemAtPath: path)
    try manager.createSymbolicLink(atPath: link, withDestinationPath: "real")
    try await AtomicFile(path: link).update { $0 = Data("new".utf8) }
    #expect(try folder.read("real") == "new")
    #expect(try permissions(path) == 0o664)
  }

  #if os(Linux)
    @Test func anUpdateKeepsTheAccessListAndExtendedAttributes() async throws {
      typealias Name = UnsafePointer<CChar>
      let set = unsafeBitCast(
        dlsym(nil, "setxattr"),
        to: (@convention(c) (Name, Name, UnsafeRawPointer, Int, Int32) -> Int32).self)
      let get = unsafeBitCast(
        dlsym(nil, "getxattr"),
        to: (@convention(c) (Name, Name, UnsafeMutableRawPointer, Int) -> Int).self)
      // The owner and user 1234 may read and write. The group and others may not.
      let entries: [[UInt32]] = [
        [0x6_0001, .max], [0x6_0002, 1234], [4, .max], [0x6_0010, .max], [32, .max],
      ]
      let list = ([2] + entries.joined()).withUnsafeBytes(Array.init)
      let path = try folder.write("file", "old")
      let attributes = ["system.posix_acl_access": list, "user.note": Array("kept".utf8)]
      for (name, value) in attributes { try #require(set(path, name, value, value.count, 0) == 0) }
      try await AtomicFile(path: path).update { $0 = Data("new".utf8) }
      for (name, value) in attributes {
        var buffer = [UInt8](repeating: 0, count: 100)
        let size = get(path, name, &buffer, 100)
        #expect(Array(buffer.prefix(max(size, 0))) == value)
      }
    }
  #endif

  @Test func anUpdateThroughDanglingLinksMakesTheirTarget() async throws {
    try manager.createDirectory(atPath: "\(folder.path)/a", withIntermediateDirectories: false)
    try manager.createSymbolicLink(atPath: "\(folder.path)/link", withDestinationPath: "a/next")
    try manager.createSymbolicLink(atPath: "\(folder.path)/a/next", withDestinationPath: "../real")
    try await AtomicFile(path: "\(folder.path)/link").update { $0 = Data("new".utf8) }
    #expect(try folder.read("real") == "new")
    #expect(try manager.destinationOfSymbolicLink(atPath: "\(folder.path)/link") == "a/next")
  }

  @Test func aLinkToItselfIsAnError() async throws {
    let link = "\(folder.path)/link"
    try manager.createSymbolicLink(atPath: link, withDestinationPath: "link")
    let error = await failure { try await AtomicFile(path: link).update { $0 = Data() } }
    #expect(error?.description == "Cannot write \(link): too many levels of symbolic links.")
  }

  @Test func aNewFileIsPrivateAndNilRemovesIt() async throws {
    let file = AtomicFile(path: "\(folder.path)/a/b", createsFolder: true)
    try await file.update { $0 = Data() }
    #expect(try permissions(file.name) == 0o600)
    try await file.update { $0 = nil }
    #expect(try await file.read() == nil)
  }

  @Test func aReadOnlyFileIsLeftAlone() async throws {
    let path = try folder.write("file", "old")
    try manager.setAttributes([.posixPermissions: 0o444], ofItemAtPath: path)
    let error = await failure { try await AtomicFile(path: path).update { $0 = Data() } }
    #expect(error?.description == "Cannot write \(path): it is read-only. Change its permissions.")
    #expect(try folder.read("file") == "old")
  }

  @Test func aFilePastTheLimitIsRefused() async throws {
    let path = try folder.write("file", "")
    try FileHandle(forWritingTo: URL(filePath: path)).truncate(atOffset: 128 << 20 + 1)
    let error = await failure { try await AtomicFile(path: path).read() as Any }
    #expect(error?.description == "\(path) is larger than the limit of 128 MB.")
  }
}

struct UserFileProviderTests {
  let folder: TemporaryFolder

  init() throws { folder = try TemporaryFolder() }

  private func users(_ text: String) throws -> UserFileProvider {
    UserFileProvider(file: AtomicFile(path: try folder.write("db", text)))
  }

  @Test func aDeletedRecordCanBePutBackByteForByte() async throws {
    let text = "{\"a\": 1.0, \"users\": [\n {\"id\": 1, \"n\": 1e2},\n {\"id\": \"x\"}\n]}\n"
    let users = try users(text)
    let change = try await users.update(id: "1") { _ in nil }
    #expect(try await users.ids() == [["x"]])
    _ = try await users.add(try #require(change.before), at: change.position)
    #expect(try folder.read("db") == text)
  }

  @Test(arguments: [
    ("[]", "1"), (#"[{"id": 9}, {"id": 2}, {}]"#, "10"), (#"[{"id": "4"}, {"id": "a"}]"#, "\"5\""),
    (#"[{"id": 9223372036854775807}]"#, "1"),
  ])
  func aNewIdIsFreeAndWrittenLikeTheOthers(text: String, id: String) async throws {
    #expect(try await users(text).add(.emptyObject, at: nil).after?["id"]?.description == id)
  }

  @Test func duplicateIdsStopAWrite() async throws {
    let users = try users(#"[{"id": 1}, {"id": 2}, {"id": "1"}]"#)
    let error = await failure { try await users.update(id: "1") { _ in nil } }
    #expect(error?.description.contains(#"Several records have the id "1""#) == true)
  }
}
