import Foundation
import PackagePlugin

/// Fails the build when a module imports what its layer may not.
///
/// SwiftPM lets a target import any sibling that happens to be built. The plugin is attached to
/// one target and reads every module from there.
@main
struct LayerCheck: BuildToolPlugin {
  private static let values: [String] = [
    "Swift", "Foundation", "FoundationEssentials", "Observation", "Synchronization",
  ]
  private static let system: [String] = ["Glibc", "Darwin", "Musl"]

  /// What each target may import, besides `values`.
  private static let layers: [String: [String]] = [
    "Core": system,
    "CoreQuery": ["Core"],
    "CoreFiles": system,
    "CoreKit": ["Core", "CoreQuery", "CoreFiles", "SwiftUI", "UIKit", "Combine"],
    "CoreInspector": ["Core"],
    "CoreTesting": ["Core", "CoreInspector", "CoreQuery", "Testing", "XCTest", "Dispatch"] + system,
    "Store": ["Core", "CoreQuery", "Records"],
    "Services": [],
    "Records": ["Services"],
    "LiveServices": ["CoreFiles", "Records", "Services", "CCurl", "Dispatch"] + system,
    "MW": ["Core", "CoreQuery", "Store", "Records", "Services"],
    "Flow": [
      "Core", "CoreInspector", "CoreQuery", "CoreKit", "Store", "Records", "SwiftUI", "UIKit",
      "Combine",
    ],
    "UserTool": [
      "Core", "CoreInspector", "CoreQuery", "CoreKit", "Store", "Records", "Services",
      "LiveServices", "MW", "Flow",
    ],
  ]

  func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
    let tests = context.package.directoryURL.appending(path: "Tests/").path()
    for module in context.package.sourceModules where !module.directoryURL.path().hasPrefix(tests) {
      guard let allowed = Self.layers[module.name] else {
        Diagnostics.error("\(module.name) has no layer. Add its row to this table.")
        continue
      }
      let rule = (allowed + Self.values).joined(separator: ", ")
      for file in module.sourceFiles(withSuffix: ".swift") {
        for (name, line) in try imports(in: String(contentsOf: file.url, encoding: .utf8))
        where !(allowed + Self.values).contains(name) {
          // `swift build` does not print the `file` and `line` arguments; only IDEs use them.
          let path = file.url.path(percentEncoded: false)
          Diagnostics.error(
            "\(path):\(line): \(module.name) must not import \(name). It may import only \(rule).",
            file: path, line: line)
        }
      }
    }
    return []
  }

  /// Finds the keyword wherever it stands, so no attribute or access level hides it. Comments and
  /// strings are matched first, only to be stepped over.
  private func imports(in source: String) throws -> [(name: String, line: Int)] {
    let pattern = ##"""
      //[^\n]* | /\*.*?\*/ | (\#+)".*?"\1 | "{3}.*?"{3} | "(?:\\.|[^"\\\n])*"
      | (?<![.`\w]) import \b (?:\s|/\*.*?\*/|//[^\n]*\n)*
        (?:(?:typealias|struct|class|enum|protocol|let|var|func)\s+)? `?(\w+)
      """##
    let text = NSString(string: source)
    return try NSRegularExpression(
      pattern: pattern, options: [.allowCommentsAndWhitespace, .dotMatchesLineSeparators]
    )
    .matches(in: source, range: NSRange(location: 0, length: text.length))
    .filter { $0.range(at: 2).location != NSNotFound }
    .map { match in
      let line = text.substring(to: match.range.location).utf8.count { $0 == 0x0A } + 1
      return (text.substring(with: match.range(at: 2)), line)
    }
  }
}
