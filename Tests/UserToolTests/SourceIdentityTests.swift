import TestSupport
import Testing

/// What UserTool keeps for a source follows the directory, however its address is spelled.
struct SourceIdentityTests {
  @Test(arguments: [("/?tenant=a&_page=1", 0), ("/users?tenant=a", 0), ("?tenant=b", 1), ("", 1)])
  func undoFindsAWriteOnlyInItsOwnDirectory(suffix: String, code: Int32) async throws {
    let server = try DirectoryServer().server
    let tool = try Tool(source: "\(server.url)?tenant=a")
    try await tool.run("add name=A")
    #expect(try await tool.run("undo --source \(server.url)\(suffix)").code == code)
  }

  @Test func theSampleFileIsOneSourceUnderBothNames() async throws {
    let tool = try Tool()
    try await tool.run("delete 2 --yes")
    #expect(try await tool.run("undo --source users.json").code == 0)
  }
}
