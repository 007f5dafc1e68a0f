import Core
import CoreTesting
import Foundation
import Testing

struct RelaunchTests {
  /// What outlives the app.
  final class World: Sendable {
    let gate = Gate()
    let disk = Locked<Data?>(nil)
    let log = Locked<[String]>([])

    var storage: Storage {
      Storage(
        load: { self.disk.withLock { $0 } }, save: { data in self.disk.withLock { $0 = data } },
        setAside: { _ in })
    }

    func note(_ line: String) { log.withLock { $0.append(line) } }
  }

  /// The log of the world at the end of each schedule. Each launch adds "launch" to it.
  func logs(
    options: ExplorationOptions = [],
    _ middlewares: @escaping (World) -> [AnyMiddleware<SearchAction>]
  ) async -> Set<String> {
    var seen = Set<String>()
    let report = await explore(
      initState: SearchState(), fakes: World.init,
      middlewares: { world in
        world.note("launch")
        return middlewares(world)
      }, script: [SearchAction.search(1)], options: options.union(.relaunch),
      outcome: { _, world in
        seen.insert(world.log.withLock { $0.dropFirst().joined(separator: " ") })
        return world.gate.waiting.isEmpty
      }
    ).expectNoFailure()
    #expect(report.isExhaustive)
    return seen
  }

  @Test func theAppIsKilledAtEveryMoveAndNoMoreOfItsCodeRuns() async {
    final class Service: Sendable {
      let world: World
      init(_ world: World) { self.world = world }
      deinit { world.note("deinit") }
    }
    let seen = await logs { world in
      onSearch { [service = Service(world)] _ in
        Box { _ in
          defer { service.world.note("defer") }
          world.note("begin")
          await withTaskCancellationHandler {
            try? await world.gate.wait()
          } onCancel: {
            world.note("cancel")
          }
        }
      }
    }
    #expect(
      seen == ["begin defer", "launch begin defer", "launch", "begin launch", "begin defer launch"])
  }

  @Test func aRequestAtTheServerMayBeDoneAfterTheKillAndGetsNoReply() async {
    let seen = await logs { world in
      onSearch { _ in
        Box { _ in
          try? await world.gate.call { world.note("done") }
          world.note("back")
        }
      }
    }
    #expect(
      seen == [
        "back", "done back", "launch back", "launch done back", "launch", "launch done",
        "done launch", "back launch", "done back launch",
      ])
  }

  actor Server {
    let gate = Gate()
    nonisolated(unsafe) var count = 0  // The explorer runs one thing at a time.

    func add() async throws { try await gate.call("add") { count += 1 } }
  }

  @Test func aFakeThatIsAnActorServesTheNextLaunch() async {
    var counts = Set<Int>()
    let report = await explore(
      initState: SearchState(), fakes: Server.init,
      middlewares: { server in
        onSearch { number in
          Box { dispatcher in
            dispatcher((try? await server.add()) == nil ? .failed : .found(number))
          }
        }
      }, script: [], options: .relaunch, onLaunch: [SearchAction.search(1)],
      outcome: { state, server in
        counts.insert(server.count)
        return !state.isLoading
      }
    ).expectNoFailure()
    #expect(report.isExhaustive && counts == [0, 1, 2])
  }

  @Test func aCallbackOfTheKilledAppDispatchesNothing() async {
    await explore(
      initState: SearchState(), fakes: { (Locked<[Dispatcher<SearchAction>]>([]), Locked(0)) },
      middlewares: { listeners, heard in
        for listener in listeners.withLock({ $0 }) { listener(.failed) }
        let hear = AnyMiddleware<SearchAction> { _, action in
          if action == .failed { heard.withLock { $0 += 1 } }
          return .zero
        }
        return [hear]
          + onSearch { _ in
            Box { dispatcher in
              listeners.withLock { $0 = [dispatcher] }
              await Task.yield()
              listeners.withLock { $0 = [] }
            }
          }
      }, script: [SearchAction.search(1)], options: .relaunch,
      invariant: { _, fakes in fakes.1.withLock { $0 } == 0 }
    ).expectNoFailure()
  }

  @Test func anUnstructuredTaskDiesWithItsApp() async {
    let seen = await logs(options: .unstructuredTasks) { world in
      onSearch { _ in
        Box { _ in
          world.note("begin")
          await Task { world.note("task") }.value
        }
      }
    }
    #expect(seen.contains("begin launch") && !seen.contains("begin launch task"))
  }

  static func saving(to world: World) -> AnyMiddleware<SearchAction> {
    Persistence<SearchAction, Int>(
      restoring: \.shown, storage: world.storage,
      restored: { (shown: Int?) in .found(shown ?? 0) }, failed: { _ in .failed },
      saved: { _ in .search(0) }
    ).asAnyMiddleware
  }

  @Test func onlyWhatWasWrittenComesBack() async {
    var seen = Set<String>()
    let report = await explore(
      initState: SearchState(), fakes: World.init,
      middlewares: { world in
        if world.disk.withLock({ $0 }) != nil { world.note("stored") }
        world.note("launch")
        return [Self.saving(to: world)]
          + onSearch { _ in
            world.note("told")
            return .zero
          }
      }, script: [SearchAction.found(7)], options: .relaunch,
      outcome: { state, world in
        seen.insert(
          world.log.withLock { $0.dropFirst() + ["\(state.shown)"] }.joined(separator: " "))
        return true
      }
    ).expectNoFailure()
    #expect(report.isExhaustive)
    // Before the write, between the write and its action, and after the last move.
    #expect(seen.isSuperset(of: ["launch 0", "stored launch 7", "told stored launch 7"]))
    #expect(!seen.contains("stored launch 0"))
  }

  func exploreForgetting(options: ExplorationOptions = .relaunch, token: String? = nil) async
    -> Exploration<SearchAction>
  {
    await explore(
      initState: SearchState(), fakes: World.init,
      middlewares: { world in
        onSearch { number in
          world.note("shown")
          return .send(.found(number))
        }
      }, actions: { _ in [SearchAction.search(1)] }, options: options,
      outcome: { state, world in state.shown == 1 || world.log.withLock { $0.isEmpty } },
      replaying: token)
  }

  @Test func theStoryTellsOfTheRelaunchAndItsTokenReplays() async throws {
    let failure = try #require(await exploreForgetting().failure)
    #expect(failure.description.contains("2. the app is killed, and relaunches"))
    #expect(failure.state == SearchState())
    #expect(
      await exploreForgetting(token: failure.token).failure?.description == failure.description)
    let without = await exploreForgetting(options: [], token: failure.token)
    #expect(without.description.contains("Add .relaunch to the options"))
  }

  @Test func fakesThatCannotOutliveTheAppAreMentioned() async {
    let report = await explore(
      initState: SearchState(), middlewares: { [] }, script: [SearchAction.failed],
      options: .relaunch)
    #expect(report.schedules == 3 && report.description.contains("make it in fakes:"))
  }
}
