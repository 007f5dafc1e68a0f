import Core
import Testing

@testable import CoreTesting

/// On generated features, the explorer must reach all that a brute-force search reaches.
struct SoundnessTests {
  enum Instruction: CaseIterable { case read, write, call, sleep, touchFake }

  /// A middleware made of random parts: for each search, a few instructions under a policy.
  struct Feature: CustomStringConvertible {
    var programs: [[Instruction]] = []
    let policy: ExplorerTests.Policy
    let callsFail: Bool
    /// If set, there is one search, whose effect runs the second program as a task beside the first.
    var child: ChildTaskTests.Kind?
    /// Makes the parent suspend where a real one could be overtaken, so that brute force tries that.
    var yieldsBesideChild = false

    init(seed: UInt64, sharesFake: Bool) {
      var random = SeededGenerator(seed: seed)
      policy = ExplorerTests.Policy.allCases.randomElement(using: &random) ?? .none
      callsFail = Bool.random(using: &random)
      for _ in 1...2 {
        let uses: [Instruction] = [.read, .write, sharesFake ? .touchFake : .read]
        let waits: [Instruction] = [.call, .call, .sleep]
        programs.append(
          [uses, waits, uses, [.write]].compactMap { $0.randomElement(using: &random) })
        if Bool.random(using: &random) { programs[programs.count - 1].removeFirst() }
      }
    }

    var description: String { "\(policy) \(programs)" }
    var script: [SearchAction] { child == nil ? [.search(0), .search(1)] : [.search(0), .failed] }

    func middlewares() -> [AnyMiddleware<SearchAction>] {
      let gate = Gate(
        failure: callsFail ? Refused() : nil, ignoresCancellation: policy != .honoured)
      let fake = Locked(0)
      let middleware = AnyMiddleware<SearchAction> { state, action in
        guard case .search(let number) = action else { return .zero }
        @Sendable func run(_ number: Int, _ dispatcher: Dispatcher<SearchAction>) async {
          var value = state.shown
          if yieldsBesideChild, number == 0 { await Task.yield() }
          for instruction in programs[number] {
            switch instruction {
            case .read: value = (value &* 31) &+ (dispatcher.state?.shown ?? 0)
            case .write: dispatcher(.found(value &* 7 &+ number &+ 1))
            case .call: if (try? await gate.wait()) == nil { value &+= 1_000 }
            case .sleep: try? await dispatcher.sleep(for: .seconds(1 + number))
            case .touchFake: value &+= fake.withLock { exchange(&$0, with: $0 &* 3 &+ number &+ 1) }
            }
          }
        }
        let effect = Box<SearchAction> { dispatcher in
          guard let child else { return await run(number, dispatcher) }
          await child.run {
            await run(1, dispatcher)
          } beside: {
            await run(0, dispatcher)
          }
        }
        return policy.apply(to: effect)
      }
      return [middleware]
    }
  }

  /// Runs every sequence of moves, with no pruning and none of the explorer's search.
  func bruteForce(_ feature: Feature, after path: [Int] = [], into seen: inout Set<String>) {
    let harness = Harness(
      initState: SearchState(), middlewares: feature.middlewares(), clock: TestClock())
    var (script, path, branches) = (feature.script[...], path, [[Int]]())
    for turn in 0... {
      let moves = harness.driver.moves(sends: min(script.count, 1))
      if moves.isEmpty { break }
      if turn == path.count {
        branches += moves.indices.dropFirst().map { path + [$0] }
        path.append(0)
      }
      if moves[path[turn]].isSend { harness.send(script.removeFirst()) }
      harness.driver.make(moves[path[turn]], pruning: false)
    }
    seen.formUnion(harness.takeEntries().map { "\($0.state)" } + ["ends on \(harness.store.state)"])
    #expect(harness.close().isEmpty)
    for branch in branches { bruteForce(feature, after: branch, into: &seen) }
  }

  func explored(_ feature: Feature, options: ExplorationOptions) async -> Set<String> {
    var seen = Set<String>()
    let report = await explore(
      initState: SearchState(), middlewares: feature.middlewares, script: feature.script,
      options: options,
      invariant: { seen.insert("\($0)").memberAfterInsert != "" },
      outcome: { seen.insert("ends on \($0)").memberAfterInsert != "" })
    #expect(report.isExhaustive && report.failure == nil, "\(feature): \(report)")
    return seen
  }

  @Test(arguments: 0..<24 as Range<UInt64>)
  func itReachesEveryStateThatBruteForceReaches(seed: UInt64) async {
    let sharesFake = seed % 2 == 0
    let feature = Feature(seed: seed, sharesFake: sharesFake)
    var expected = Set<String>()
    bruteForce(feature, into: &expected)
    let seen = await explored(feature, options: sharesFake ? [] : .independentFakes)
    // The brute-force search never lets a throttle's interval pass unused.
    #expect(
      feature.policy == .throttle ? seen.isSuperset(of: expected) : seen == expected, "\(feature)")
  }

  @Test(arguments: 30..<34 as Range<UInt64>, ChildTaskTests.Kind.allCases)
  func itReachesEveryStateBesideAChildTask(seed: UInt64, child: ChildTaskTests.Kind) async {
    var feature = Feature(seed: seed, sharesFake: false)
    // The parent begins with a use of the store, and the child does not wait for it.
    feature.programs = [
      [seed % 2 == 0 ? .read : .write, .call, .write], feature.programs[1].suffix(2),
    ]
    (feature.child, feature.yieldsBesideChild) = (child, true)
    var expected = Set<String>()
    bruteForce(feature, into: &expected)
    feature.yieldsBesideChild = false
    #expect(await explored(feature, options: []).isSuperset(of: expected), "\(feature)")
  }

  @Test(arguments: 24..<28 as Range<UInt64>)
  func mergingLosesNothingThatPreemptionFinds(seed: UInt64) async {
    let feature = Feature(seed: seed, sharesFake: false)
    let merged = await explored(feature, options: [.preemption, .independentFakes])
    #expect(await explored(feature, options: .preemption) == merged, "\(feature)")
  }
}
