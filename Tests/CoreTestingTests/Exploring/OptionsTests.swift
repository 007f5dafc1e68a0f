import Core
import CoreTesting
import Testing

struct OptionsTests {
  /// Two effects that each add one to what is shown. It fails if an update is lost.
  func exploreIncrements(
    _ options: ExplorationOptions, token: String? = nil,
    _ makeEffect: @escaping () -> Box<SearchAction>
  ) async -> Exploration<SearchAction> {
    await explore(
      initState: SearchState(), middlewares: { onSearch { [effect = makeEffect()] _ in effect } },
      script: [.search(1), .search(2)], options: options, outcome: { $0.shown == 2 },
      replaying: token)
  }

  @Test func sixOverlappingRequestsAreCoveredIfFakesAreIndependent() async {
    let report = await explore(
      initState: SearchState(),
      middlewares: { onSearch { [gate = Gate()] in search($0, through: gate) } },
      script: (1...6).map(SearchAction.search), options: [.independentFakes],
      outcome: { !$0.isLoading }
    ).expectNoFailure()
    #expect(report.isExhaustive && report.schedules <= 12_000)
    #expect(report.description.contains("if the fakes are independent"))
  }

  @Test func mergingIsAuditedAgainstFakesThatKeepState() async {
    let report = await explore(
      initState: SearchState(),
      middlewares: {
        let (gate, order) = (Gate(), Locked(0))
        return onSearch { number in
          .throwTask { dispatcher in
            order.withLock { $0 = 10 * $0 + number }
            try await gate.wait()
            dispatcher(.found(order.withLock { $0 }))
          }
        }
      }, script: [SearchAction.search(1), .search(2)], options: [.independentFakes])
    #expect(report.failure?.description.hasPrefix("The fakes are not independent") == true)
    #expect(!report.isExhaustive)
  }

  @Test func preemptionComesBetweenAReadAndADispatch() async throws {
    let increment = { Box<SearchAction> { $0(.found(($0.state?.shown ?? 0) + 1)) } }
    let without = await exploreIncrements([], increment).expectNoFailure()
    #expect(without.description.hasSuffix("try .preemption."))
    let failure = try #require(await exploreIncrements(.preemption, increment).failure)
    #expect(failure.actions == [.search(1), .search(2), .found(1), .found(1)])
    let replay = await exploreIncrements(.preemption, token: failure.token, increment)
    #expect(replay.failure?.description == failure.description)
    let narrowed = await exploreIncrements([], token: failure.token, increment)
    #expect(narrowed.description.contains("Add .preemption to the options"))
  }

  @Test func preemptionComesBetweenAUseOfTheStoreAndOneOfAFake() async {
    var seen = Set<[String]>()
    let report = await explore(
      initState: SearchState(), fakes: { Locked<[String]>([]) },
      middlewares: { log in
        let note = { @Sendable (text: String) in log.withLock { $0.append(text) } }
        let effect = Box<SearchAction> { dispatcher in
          note("before")
          dispatcher(.found(1))
          note("after")
        }
        return [
          AnyMiddleware { _, action in
            if action == .search(1) { return effect }
            note(action == .failed ? "user" : "dispatch")
            return .zero
          }
        ]
      }, script: [SearchAction.search(1), .failed], options: .preemption,
      outcome: { _, log in seen.insert(log.withLock { $0 }).memberAfterInsert != [] })
    #expect(seen.map { $0.firstIndex(of: "user") ?? -1 }.sorted() == [0, 1, 2, 3])
    #expect(report.description.contains("Not explored: a second interruption"))
  }

  actor Counter {
    let gate = Gate()
    var count = 0

    func increment(isFixed: Bool, isDetached: Bool) async throws -> Int {
      let before = count
      let wait: @Sendable () async throws -> Void = { [gate] in try await gate.wait() }
      try await (isDetached ? Task.detached(operation: wait) : Task(operation: wait)).value
      count = (isFixed ? count : before) + 1
      return count
    }
  }

  /// The cases run in parallel, beside tests whose tasks the hook must leave alone.
  @Test(arguments: [false, true], [false, true])
  func unstructuredTasksAreScheduled(isFixed: Bool, isDetached: Bool) async {
    let report = await explore(
      initState: SearchState(), fakes: { (Counter(), Locked(0)) },
      middlewares: { counter, highest in
        onSearch { _ in
          .throwTask { _ in
            let count = try await counter.increment(isFixed: isFixed, isDetached: isDetached)
            highest.withLock { $0 = max($0, count) }
          }
        }
      }, script: [SearchAction.search(1), .search(2)], options: .unstructuredTasks,
      outcome: { _, fakes in fakes.1.withLock { $0 } == 2 })
    #expect((report.failure == nil) == isFixed, "\(report)")
    // With Swift 6.2 the same code takes more steps, and has too many orders to run them all.
    #if compiler(>=6.3)
      #expect(report.isExhaustive || !isFixed)
    #endif
  }

  @MainActor final class MainCounter {
    let gate = Gate()
    var count = 0

    nonisolated init() {}

    func increment(isFixed: Bool) async throws -> Int {
      let before = count
      try await gate.wait()
      count = (isFixed ? count : before) + 1
      return count
    }
  }

  @Test(arguments: [false, true])
  func aServiceOnTheMainActorIsExplored(isFixed: Bool) async {
    let report = await explore(
      initState: SearchState(), fakes: { (MainCounter(), Locked(0)) },
      middlewares: { counter, highest in
        onSearch { _ in
          .throwTask { _ in
            let count = try await counter.increment(isFixed: isFixed)
            highest.withLock { $0 = max($0, count) }
          }
        }
      }, script: [SearchAction.search(1), .search(2)],
      options: .mainActor,
      outcome: { _, fakes in fakes.1.withLock { $0 } == 2 })
    #expect(report.isExhaustive && (report.failure == nil) == isFixed, "\(report)")
  }

  @MainActor final class Model {
    let gate = Gate()
    let shown = Locked(0)

    nonisolated init() {}

    func load(_ number: Int, isFixed: Bool) {
      Task {
        try? await gate.wait()
        MainActor.assertIsolated()
        shown.withLock { $0 = isFixed ? max($0, number) : number }
      }
    }
  }

  @Test(arguments: [false, true])
  func aTaskThatStartsOnTheMainActorIsScheduled(isFixed: Bool) async {
    let report = await explore(
      initState: SearchState(), fakes: Model.init,
      middlewares: { model in
        onSearch { number in Box { _ in await model.load(number, isFixed: isFixed) } }
      }, script: [SearchAction.search(1), .search(2)], options: [.mainActor, .unstructuredTasks],
      outcome: { _, model in model.shown.withLock { $0 } == 2 }, limit: 30)
    #expect(
      report.description.contains(isFixed ? "None failed" : "The outcome is wrong"), "\(report)")
  }

  @MainActor @Test func aTestOnTheMainActorMayExploreIt() async {
    let report = await explore(
      initState: SearchState(),
      middlewares: {
        onSearch { number in
          Box { dispatcher in await MainActor.run { dispatcher(.found(number)) } }
        }
      }, script: [SearchAction.search(1), .search(2)], options: .mainActor,
      outcome: { $0.shown == 2 })
    #expect(report.failure?.actions == [.search(1), .search(2), .found(2), .found(1)], "\(report)")
  }
}
