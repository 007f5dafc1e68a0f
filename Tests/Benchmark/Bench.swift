import Foundation

/// Times workloads, and prints each beside its floor.
@MainActor
struct Bench {
  /// What one operation costs.
  struct Cost {
    var nanoseconds: Double
    var allocations: Double?
  }

  let isBrief: Bool

  func scaled(_ count: Int) -> Int { isBrief ? max(count / 1_000, 2) : count }

  /// The best of 25 runs, since a shared machine only ever adds time.
  /// `body` does `count` operations, and checks their result.
  func measure(
    _ fullCount: Int, countsAllocations: Bool = false, _ body: (_ count: Int) async throws -> Void
  ) async rethrows -> Cost {
    let count = scaled(fullCount)
    var best = Double.infinity
    for _ in 1...(isBrief ? 1 : 25) {
      let start = ContinuousClock.now
      try await body(count)
      best = min(best, start.duration(to: .now) / .nanoseconds(count))
    }
    let allocations =
      countsAllocations ? try await Allocations.count { try await body(count) } : nil
    return Cost(nanoseconds: best, allocations: allocations.map { Double($0) / Double(count) })
  }

  /// Reports a cost against the same at a tenth of the size.
  func atTwoSizes(_ name: String, _ size: Int, _ cost: (Int) async -> Cost) async {
    let tenth = await cost(size / 10)
    report(name, await cost(size), versus: tenth, "a tenth")
  }

  func report(
    _ name: String, _ cost: Cost, versus floor: Cost? = nil, _ floorName: String = "floor"
  ) {
    let ratio = floor.map {
      String(format: "%.2fx \(floorName)", cost.nanoseconds / $0.nanoseconds)
    }
    let allocations = cost.allocations.map { String(format: "%.1f allocations", $0) }
    report(name, String(format: "%.1f ns", cost.nanoseconds), ratio ?? "", allocations ?? "")
  }

  func report(_ cells: String...) {
    let padded = zip(cells, [50, 18, 30, 20]).map {
      $0 + String(repeating: " ", count: max($1 - $0.count, 1))
    }
    print(padded.joined().trimmingCharacters(in: .whitespaces))
  }
}

/// Stops on a wrong result. Using the result also keeps the work from being optimised away.
func check<Value: Equatable>(
  _ actual: Value, _ expected: Value, line: UInt = #line, file: StaticString = #fileID
) {
  if actual != expected {
    fatalError("Expected \(expected), got \(actual).", file: file, line: line)
  }
}
