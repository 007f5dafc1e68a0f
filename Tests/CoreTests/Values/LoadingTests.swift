import Core
import CoreTesting
import Foundation
import Testing

struct LoadingTests {
  struct Rename: Action, Identifiable, Equatable {
    let id: String
    func reduce(_ name: inout String) { name = id }
  }

  @Test func aWrapperIsEqualByValueNeverByDescription() {
    #expect(ModelWrapper.result(Secret("a")) != .result(Secret("b")))
    #expect(
      ModelWrapper<Int>.error(ModelError(Refused())) == .error(ModelError(message: "Refused()")))
    #expect(ModelError(ModelError(message: "gone", code: "404") as any Error).code == "404")
    #expect([ModelWrapper.loading, .result(1)].map(\.model) == [nil, 1])
  }

  @Test func aReloadableKeepsItsValueThroughARefreshAndAFailure() {
    var model = Reloadable(1)
    model.startLoading()
    #expect(model.isLoading && model.value == 1)
    model.fail(ModelError(message: "offline"))
    #expect(!model.isLoading && model.value == 1 && model.error?.message == "offline")
    model.receive(2)
    #expect(model == Reloadable(2))
  }

  @Test(
    arguments: [([], "A"), (["C"], "C"), (["B"], "B"), (["B", "C"], "C")],
    [["B", "C"], ["C", "B"]])
  func scenario12OverlappingSaves(result: (accepted: [String], shown: String), replies: [String]) {
    var name = Optimistic<Rename>("A")
    for id in ["B", "C"] { name.begin(Rename(id: id)) }
    #expect((name.value, name.confirmed) == ("C", "A"))
    for id in replies {
      if result.accepted.contains(id) { name.confirm(id) } else { name.fail(id) }
    }
    #expect(name == Optimistic(result.shown))
  }

  @Test func theServerMayConfirmAnotherChange() {
    var name = Optimistic<Rename>("A")
    name.begin(Rename(id: "b"))
    name.confirm("b", as: Rename(id: "B"))
    #expect(name.value == "B" && name.pending.isEmpty)
  }

  @Test func aRefreshOverrulesWhatWasConfirmedBeforeIt() {
    var name = Optimistic<Rename>("A")
    for id in ["B", "C"] { name.begin(Rename(id: id)) }
    name.confirm("C")
    name.beginRefresh()
    name.endRefresh(name.latestRefresh, with: "Z")
    name.fail("B")
    #expect(name.value == "Z")
  }

  @Test func aLocalizedErrorGivesItsOwnMessage() {
    struct Offline: LocalizedError { let errorDescription: String? = "You are offline." }
    #expect(ModelError(Offline()).message == "You are offline.")
  }

  struct Insert: Action, Identifiable, Equatable {
    let id: Int
    func reduce(_ numbers: inout Set<Int>) { numbers.insert(id) }
  }

  enum Event: Action {
    case save(Int)
    case saved(Int)
    case refused(Int)
    case refresh
    case refreshed(Int, Set<Int>?)

    func reduce(_ state: inout Optimistic<Insert>) {
      switch self {
      case .save(let id): state.begin(Insert(id: id))
      case .saved(let id): state.confirm(id)
      case .refused(let id): state.fail(id)
      case .refresh: state.beginRefresh()
      case .refreshed(let refresh, let numbers): state.endRefresh(refresh, with: numbers)
      }
    }
  }

  struct ServerMW: Middleware {
    let numbers = Locked<Set<Int>>([])
    let gate = Gate(failure: Refused())

    func didReduce(state: Optimistic<Insert>, action: Event) -> Box<Event> {
      switch action {
      case .save(let id):
        Box { dispatcher in
          guard (try? await gate.wait()) != nil else { return dispatcher(.refused(id)) }
          numbers.withLock { _ = $0.insert(id) }
          dispatcher(.saved(id))
        }
      case .refresh:
        Box { dispatcher in
          let fetched = numbers.withLock { $0 }
          let arrived: Void? = try? await gate.wait()
          dispatcher(.refreshed(state.latestRefresh, arrived.map { fetched }))
        }
      default: .zero
      }
    }
  }

  @Test(arguments: [[Event.save(1), .refresh, .save(2)], [.refresh, .save(1), .refresh]])
  func anyOverlapOfSavesAndRefreshesEndsOnTheServersValue(script: [Event]) async {
    var server = ServerMW()
    let report = await explore(
      initState: Optimistic<Insert>([]),
      middlewares: {
        server = ServerMW()
        return [server.asAnyMiddleware]
      }, script: script,
      outcome: { $0.pending.isEmpty && $0.value == server.numbers.withLock { $0 } })
    #expect(report.isExhaustive && report.failure == nil, "\(report)")
  }

  @Test func anErrorOfFoundationsShowsItsDescriptionAndNotItsAddress() {
    let details = [
      NSLocalizedDescriptionKey: "It timed out.",
      "NSErrorFailingURLStringKey": "https://a.example?key=1",
    ]
    let errors: [any Error] = [
      URLError(.timedOut, userInfo: details), NSError(domain: "a", code: 1, userInfo: details),
    ]
    #expect(errors.map { ModelError($0).message } == ["It timed out.", "It timed out."])
  }
}
