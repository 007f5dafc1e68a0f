import Testing
import XCTest

/// The line of a test at which a failure shows.
struct TestLine {
  let fileID: StaticString
  let filePath: StaticString
  let line: UInt

  /// Fails the running test, whichever framework runs it.
  func fail(_ message: String) {
    guard Test.current != nil else { return XCTFail(message, file: filePath, line: line) }
    let location = SourceLocation(
      fileID: "\(fileID)", filePath: "\(filePath)", line: Int(line), column: 1)
    Issue.record(Comment(rawValue: message), sourceLocation: location)
  }
}
