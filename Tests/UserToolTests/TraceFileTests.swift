import Foundation
import TestSupport
import Testing

private let users = #"[{"id": 1, "name": "Ann"}]"#

struct TraceFileTests {
  @Test func thePageIsPrivateShowsEffectsAndReplacesAnOlderOne() async throws {
    let tool = try Tool(file: users)
    let path = try tool.home.write("page", "")
    try await tool.run("list --trace page")
    #expect(try await tool.run("edit 1 name=Bo --trace page").code == 0)
    let page = try tool.home.read("page")
    #expect(page.contains(#""kind":"effect""#) && page.contains("directory.write: "))
    #expect(page.contains("writeSucceeded") && !page.contains("changes unknown"))
    #expect(page.ranges(of: "<!DOCTYPE").count == 1)
    #expect(
      try FileManager.default.attributesOfItem(atPath: path)[.posixPermissions] as? Int == 0o600)
  }

  @Test func aCommandThatFailsStillWritesIt() async throws {
    let tool = try Tool(file: users)
    #expect(try await tool.run("show 9 --trace page").code == 3)
    #expect(try tool.home.read("page").contains("userSought"))
  }

  @Test(arguments: [
    ("--trace db.json", 2, "--trace names the source file. Choose another file."),
    (
      "--trace db.json --source other.json", 1,
      "db.json exists and is not the page of a trace or a replay. Remove it, or choose another file."
    ),
    ("--trace no/page", 1, "Cannot write no/page: no such file or directory."),
  ])
  func aFileThatCannotTakeThePageStopsTheCommand(options: String, code: Int32, message: String)
    async throws
  {
    let tool = try Tool(file: users)
    #expect(try await tool.run("delete 1 -y \(options)") == .error(code, message))
    #expect(try tool.home.read("db.json") == users)
  }
}
