import Core
import Testing

@testable import CoreTesting

struct ExplorerTests {
  func exploreSearches(_ count: Int, limit: Int = 20_000, seed: UInt64 = 0, token: String? = nil)
    async -> Exploration<SearchAction>
  {
    await explore(
      initState: SearchState(),
      middlewares: { onSearch { [gate = Gate()] in search($0, through: gate) } },
      script: (1...count).map(SearchAction.search), outcome: { $0.shown == count }, limit: limit,
      seed: seed, replaying: token)
  }

  @Test func itRunsEveryInterleaving() async {
    // Three requests of three moves each, started in order: 9! / (3! 3! 3!) / 3! schedules.
    let report = await exploreSearches(3)
    #expect(report.schedules == 280)
    #expect(report.isExhaustive)
  }

  @Test func aFailureReadsAsAStory() async {
    let report = await exploreSearches(2)
    #expect(
      report.description == ##"""
        Ran all 10 schedules. The outcome is wrong in this order:
          1. send .search(1)  [isLoading: false → true]
          2. send .search(2)
          3. the effect of .search(1) calls "search 1"
          4. the effect of .search(2) calls "search 2"
          5. "search 2" succeeds, for the effect of .search(2)
               → .found(2)  [isLoading: true → false, shown: 0 → 2]
          6. "search 1" succeeds, for the effect of .search(1)
               → .found(1)  [shown: 2 → 1]
        The final state differs from the start:
          shown: 0 → 1
        To keep this order as a regression test, add to the call:
          replaying: #"""
            version 2
            send .search(1)
            send .search(2)
            the effect of .search(1) runs
            the effect of .search(2) runs
            "search 2" succeeds, for the effect of .search(2)
            "search 1" succeeds, for the effect of .search(1)
            """#
        """##)
  }

  @Test func aStorySaysWhatWasCancelledAndByWhat() async {
    let report = await explore(
      initState: SearchState(),
      middlewares: {
        onSearch { [gate = Gate()] in search($0, through: gate).cancellable(id: "load") }
      },
      script: [.search(1), .search(2)], outcome: { $0.shown != 2 })
    let line = #"→ the effect of .search(1) is cancelled by a newer effect with the id "load""#
    #expect(report.description.contains(line), "\(report)")
  }

  @Test func aTrapPrintsTheOrderThatLedToIt() async {
    let result = await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
      _ = await explore(
        initState: SearchState(),
        middlewares: {
          let strict = AnyMiddleware<SearchAction> { state, action in
            precondition(action != .found(1) || state.shown != 2)
            return .zero
          }
          return [strict] + onSearch { [gate = Gate()] in search($0, through: gate) }
        }, script: [SearchAction.search(1), .search(2)])
    }
    let output = String(decoding: result?.standardErrorContent ?? [], as: UTF8.self)
    #expect(output.contains("The code traps on the action .found(1), at the end of this order:"))
    #expect(output.contains("→ .found(2)") && output.contains("replaying:"))
  }

  @Test func aLargeScriptThatOftenFailsIsReportedEarly() async {
    let report = await exploreSearches(5)
    #expect(report.failure != nil && report.schedules < 3_000)
  }

  @Test func aTokenReplaysJustThatSchedule() async throws {
    let failure = try #require(await exploreSearches(3).failure)
    let replay = await exploreSearches(3, token: failure.token)
    #expect(replay.schedules == 1)
    #expect(replay.failure?.description == failure.description)
  }

  @Test(arguments: [
    ("", "is not a token"), ("2:0/2", "is not a token"), ("1:2/2", "is not a token"),
    ("1:0/9", "fits only the code"), ("1:0/2,0/2,0/2,0/2,0/2", "fits only the code"),
  ])
  func aWrongTokenIsExplained(token: String, message: String) async {
    #expect(await exploreSearches(2, token: token).failure?.description.contains(message) == true)
  }

  @Test func pastTheLimitItSamplesFromTheSeed() async {
    let report = await exploreSearches(6, limit: 20, seed: 1)
    #expect(report.description.hasPrefix("Ran 40 schedules, which is not exhaustive."))
    #expect(report.failure != nil)
    #expect(await exploreSearches(6, limit: 20, seed: 1).description == report.description)
  }

  @Test func timersInterleaveWithTheScript() async {
    let report = await explore(
      initState: SearchState(),
      middlewares: { onSearch { Box.send(.found($0)).debounce(id: "type", for: .seconds(1)) } },
      script: [.search(1), .search(2)], invariant: { $0.shown != 1 })
    #expect(report.failure?.actions == [.search(1), .found(1)])
    #expect(report.failure?.description.contains("the clock reaches 1.0 seconds") == true)
  }

  @Test func anEndlessTimerEndsTheSearchAsNotExhaustive() async {
    let ticker = Box<SearchAction>.throwTask { dispatcher in
      while true { try await dispatcher.sleep(for: .seconds(1)) }
    }
    let report = await explore(
      initState: SearchState(), middlewares: { onSearch { _ in ticker } }, script: [.search(1)])
    #expect(report.failure == nil && !report.isExhaustive)
  }

  @Test func stateSharedBetweenSchedulesIsReported() async {
    var runs = 0
    let report = await explore(
      initState: SearchState(),
      middlewares: {
        runs += 1
        let idle = Box<SearchAction> { _ in }
        let effects = runs == 1 ? idle : idle + idle
        return onSearch { _ in effects }
      }, script: [SearchAction.search(1), .search(2)])
    #expect(report.failure?.description.hasPrefix("The same choices led to a different") == true)
  }

  /// The orders of actions, and of calls to a shared fake, that a search reaches.
  func behaviours(of policy: Policy, prunes: Bool) async -> (seen: Set<[String]>, schedules: Int) {
    var trace = Locked<[String]>([])
    var seen = Set<[String]>()
    let scenario = Scenario<SearchAction>(
      initState: SearchState(),
      middlewares: {
        trace = Locked([])
        let gate = Gate(failure: Refused(), ignoresCancellation: policy != .honoured)
        let note = { @Sendable [trace] (text: String) in trace.withLock { $0.append(text) } }
        let noteAction = AnyMiddleware<SearchAction> { _, action in
          note("\(action)")
          return .zero
        }
        return [noteAction]
          + onSearch { number in
            policy.apply(
              to: Box { dispatcher in
                note("call \(number)")
                guard (try? await gate.wait()) != nil else { return dispatcher(.failed) }
                note("reply \(number)")
                dispatcher(.found(number))
              })
          }
      }, script: [.search(1), .search(2)], invariant: { _ in true },
      outcome: { _ in
        seen.insert(trace.withLock { $0 })
        return true
      }, prunes: prunes)
    let search = Search(scenario)
    await search.run(limit: 20_000, seed: 0)
    #expect(search.exploration.isExhaustive)
    return (seen, search.exploration.schedules)
  }

  enum Policy: CaseIterable {
    case none, cancellable, honoured, debounce, throttle, queued, shared

    func apply(to box: Box<SearchAction>) -> Box<SearchAction> {
      switch self {
      case .none: box
      case .cancellable, .honoured: box.cancellable(id: 0)
      case .debounce: box.debounce(id: 0, for: .seconds(1))
      case .throttle: box.throttle(id: 0, for: .seconds(1))
      case .queued: box.queued(id: 0)
      case .shared: box.shared(id: 0)
      }
    }
  }

  @Test(arguments: Policy.allCases) func pruningLosesNoBehaviour(_ policy: Policy) async {
    let pruned = await behaviours(of: policy, prunes: true)
    let full = await behaviours(of: policy, prunes: false)
    #expect(pruned.seen == full.seen)
    #expect(pruned.schedules < full.schedules)
  }
}
