import Testing

#if canImport(XCTest)
  import XCTest
#endif

/// The line of a test at which a failure shows.
struct TestLine {
  let fileID: StaticString
  let filePath: StaticString
  let line: UInt

  /// Fails the running test, whichever framework runs it.
  func fail(_ message: String) {
    #if canImport(XCTest)
      guard Test.current != nil else { return XCTFail(message, file: filePath, line: line) }
    #endif
    Issue.record(Comment(rawValue: message), sourceLocation: location)
  }

  /// Says something at this line, and lets the test pass.
  func warn(_ message: String) {
    #if compiler(>=6.3)
      if Test.current != nil {
        Issue.record(Comment(rawValue: message), severity: .warning, sourceLocation: location)
        return
      }
    #endif
    print("\(filePath):\(line): warning: \(message)")
  }

  private var location: SourceLocation {
    SourceLocation(fileID: "\(fileID)", filePath: "\(filePath)", line: Int(line), column: 1)
  }
}
