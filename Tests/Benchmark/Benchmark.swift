import Foundation

/// Measures the store and UserTool against floors from the same run. `.ci/benchmark` runs it.
///
/// Arguments choose suites by name; `--brief` shrinks every workload, to see only that it works.
@main
enum Benchmark {
  @MainActor
  static func main() async throws {
    let arguments = CommandLine.arguments.dropFirst()
    let bench = Bench(isBrief: arguments.contains("--brief"))
    let suites: KeyValuePairs<String, @MainActor () async throws -> Void> = [
      // First, while the process's peak memory is still its own.
      "memory": bench.memory,
      "soak": bench.soak,
      "effect-growth": bench.effectGrowth,
      "value-growth": bench.valueGrowth,
      "query": bench.query,
      "edits": bench.edits,
      "counter": bench.counter,
      "dispatch": bench.dispatch,
      "trace": bench.trace,
      "scopes": bench.scopes,
      "rows": bench.rows,
      "stack": bench.stack,
      "threads": bench.threads,
      "effects": bench.effects,
      "views": bench.views,
      "saved-state": bench.savedState,
      "browser": bench.browser,
    ]
    let chosen = arguments.filter { $0 != "--brief" }
    if let unknown = chosen.first(where: { name in !suites.contains { $0.key == name } }) {
      print("There is no suite \(unknown). Choose from \(suites.map(\.key)).")
      exit(2)
    }
    for (name, run) in suites where chosen.isEmpty || chosen.contains(name) {
      try await run()
      fflush(nil)
    }
  }
}
