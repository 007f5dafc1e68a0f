import Core
import CoreTesting
import Testing

/// A task that an effect starts or wakes may run before that effect's next line.
struct ChildTaskTests {
  enum Kind: CaseIterable {
    case group, asyncLet, stream

    /// Runs `child` as a task of its own, beside `rest`.
    func run(_ child: @escaping @Sendable () async -> Void, beside rest: () async -> Void) async {
      switch self {
      case .group:
        await withTaskGroup { group in
          group.addTask(operation: child)
          await rest()
        }
      case .asyncLet:
        async let done: Void = child()
        await rest()
        await done
      case .stream:
        let (signal, feed) = AsyncStream<Void>.makeStream()
        let (started, start) = AsyncStream<Void>.makeStream()
        async let done: Void = {
          start.finish()
          for await _ in signal { await child() }
        }()
        for await _ in started {}
        feed.yield()
        await rest()
        feed.finish()
        await done
      }
    }
  }

  func exploreSpinner(_ kind: Kind, token: String? = nil) async -> Exploration<SearchAction> {
    await explore(
      initState: SearchState(),
      middlewares: {
        let gate = Gate()
        let load = Box<SearchAction> { dispatcher in
          await kind.run {
            try? await gate.wait()
            dispatcher(.found(1))
          } beside: {
            dispatcher(.search(0))
          }
        }
        return onSearch { $0 == 1 ? load : .zero }
      }, script: [.search(1)], outcome: { !$0.isLoading }, replaying: token)
  }

  @Test(arguments: Kind.allCases)
  func aChildMayFinishBeforeItsParentDispatches(kind: Kind) async throws {
    let failure = try #require(await exploreSpinner(kind).failure)
    #expect(failure.actions == [.search(1), .found(1), .search(0)])
    #expect(
      await exploreSpinner(kind, token: failure.token).failure?.description == failure.description)
  }

  func exploreSharedFake(_ kind: Kind, options: ExplorationOptions) async -> Exploration<
    SearchAction
  > {
    await explore(
      initState: SearchState(), fakes: { Locked(0) },
      middlewares: { fake in
        onSearch { _ in
          Box { _ in
            await kind.run {
              fake.withLock { $0 = 2 }
            } beside: {
              fake.withLock { $0 = 1 }
            }
          }
        }
      }, script: [SearchAction.search(1)], options: options,
      outcome: { _, fake in fake.withLock { $0 } == 2 })
  }

  @Test(arguments: Kind.allCases) func aRaceForAFakeIsNamedAsAGap(kind: Kind) async {
    let report = await exploreSharedFake(kind, options: [])
    #expect(
      report.description.contains("Not explored: a task that uses a fake or stream"), "\(report)")
  }

  /// On threads the reader can get the second element. No schedule gives it that one.
  @Test(arguments: [[], ExplorationOptions.preemption, .independentFakes])
  func aReaderBetweenTwoYieldsIsNamedAsAGap(options: ExplorationOptions) async {
    let relay = Box<SearchAction> { dispatcher in
      let (numbers, feed) = AsyncStream<Int>.makeStream(bufferingPolicy: .bufferingNewest(1))
      async let done: Void = { for await number in numbers { dispatcher(.found(number)) } }()
      await Task.yield()
      for number in 1...3 { feed.yield(number) }
      feed.finish()
      await done
    }
    let report = await explore(
      initState: SearchState(), middlewares: { onSearch { _ in relay } },
      script: [SearchAction.search(1)], options: options, invariant: { $0.shown != 2 })
    #expect(report.description.contains("the effect that started or woke it"), "\(report)")
  }

  @Test(arguments: [Kind.group, .asyncLet]) func preemptionFindsThatRace(kind: Kind) async {
    let report = await exploreSharedFake(kind, options: .preemption)
    #expect(report.failure?.description.contains("after it starts its task 1") == true)
  }

  @Test(arguments: [[], ExplorationOptions.preemption])
  func aTaskIsNotRunInsideItsOwnCancellationHandler(options: ExplorationOptions) async {
    let listen = Box<SearchAction> { dispatcher in
      let (started, start) = AsyncStream<Void>.makeStream()
      let (events, feed) = AsyncStream<Void>.makeStream()
      await withTaskGroup { group in
        group.addTask {
          await withTaskCancellationHandler {
            start.finish()
            for await _ in events {}
          } onCancel: {
            dispatcher(.failed)
          }
        }
        for await _ in started {}
        group.cancelAll()
      }
      feed.finish()
    }
    let report = await explore(
      initState: SearchState(), middlewares: { onSearch { _ in listen } },
      script: [SearchAction.search(1), .found(1)], options: options, outcome: { !$0.isLoading }
    ).expectNoFailure()
    #expect(!report.isExhaustive && report.description.contains("a cancelled task that runs"))
  }

  @Test func twoSuchParentsAtOnceAreNotCalledExhaustive() async {
    let report = await explore(
      initState: SearchState(),
      middlewares: {
        onSearch { number in
          Box { dispatcher in
            await Kind.group.run {
            } beside: {
              dispatcher(.found(number))
            }
          }
        }
      }, script: [SearchAction.search(1), .search(2)])
    #expect(!report.isExhaustive && report.description.contains("two effects that both dispatch"))
  }
}
