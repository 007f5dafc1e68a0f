import Core
import Foundation

/// Checks that a file which an earlier release saved still opens, whole. It fails the test if the
/// file is damaged, lacks a field that has no default, or holds a key that nothing reads.
///
/// Give it the slice of the initial state, and the migrations that you give to `Persistence`.
///
/// - Returns: What `restored` would carry, for you to compare.
@discardableResult
public func expectRestore<Slice: Codable & Sendable>(
  of file: URL, initial: Slice, migrations: [Migration] = [],
  fileID: StaticString = #fileID, filePath: StaticString = #filePath, line: UInt = #line
) throws -> Slice? {
  let (data, test) = (
    try Data(contentsOf: file), TestLine(fileID: fileID, filePath: filePath, line: line)
  )
  do {
    let opened = try SavedFile.open(data, initial: initial, migrations: migrations)
    if case let unread = opened.findUnread(), !unread.isEmpty {
      test.fail(
        "\(file.lastPathComponent) holds \(unread.summary), which no field reads. Add a migration that reads it."
      )
    }
    return opened.value
  } catch {
    test.fail("\(file.lastPathComponent) does not open. \(error)")
    return nil
  }
}
