import Foundation
import Testing

/// A middleware that no store has answers nothing, and its own tests still pass. This one does not.
struct WiringTests {
  func code(in folder: String) throws -> String {
    let root = URL(filePath: #filePath).appending(path: "../../../\(folder)").standardized
    return try FileManager.default.subpathsOfDirectory(atPath: root.path)
      .filter { $0.hasSuffix(".swift") }
      .map { try String(contentsOf: root.appending(path: $0), encoding: .utf8) }.joined()
  }

  @Test func theAppMakesEveryMiddleware() throws {
    let names = try code(in: "Modules/MW")
      .matches(of: /(?:struct|class|extension) (\w+)[^{\n]*[:,] Middleware\b/).map(\.1)
    let app = try code(in: "Apps/UserTool")
    #expect(names.contains("UserMW"))
    for name in names {
      #expect(
        app.contains("\(name)(") || app.contains("\(name) {"),
        "\(name) is in no store. Add it to the middlewares in Apps/UserTool.")
    }
  }
}
