import Core
import CoreTesting
import Foundation
import Testing

struct ExpectRestoreTests {
  struct Tab: StateValue, Codable { var name = "" }
  struct Window: StateValue, Codable {
    var width = 5
    var tabs: [Tab] = []
  }

  func check(_ value: String) throws -> (window: Window?, messages: [String]) {
    let file = FileManager.default.temporaryDirectory.appending(path: "\(UUID()).json")
    try Data(#"{"format":1,"version":0,"value":\#(value)}"#.utf8).write(to: file)
    defer { try? FileManager.default.removeItem(at: file) }
    var window: Window?
    let found = failures { window = try? expectRestore(of: file, initial: Window()) }
    return (window, found.map(\.message))
  }

  @Test func aFileThatOpensWholeGivesItsValue() throws {
    let result = try check(#"{"tabs": [{"name": "a"}]}"#)
    #expect(result.window == Window(tabs: [Tab(name: "a")]) && result.messages == [])
  }

  @Test(arguments: [
    (#"{"size": 7}"#, "holds value.size, which no field reads"),
    (#"{"tabs": [{}]}"#, "`extension ExpectRestoreTests.Tab: HasDefaults {}`"),
    (#"{"width": "7"}"#, "value.width is not of the type"),
  ])
  func anyOtherFailsTheTest(value: String, reason: String) throws {
    #expect(try check(value).messages.map { $0.contains(reason) } == [true])
  }
}
